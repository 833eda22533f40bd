"""<<nbgrader's settings for this course. Run its commands in this folder. || Настройки nbgrader для этого курса. Запускайте его команды из этой папки.>>"""

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "hatred"

# <<The seconds that one cell may run. The third assignment tells the students this limit. || Сколько секунд может работать одна ячейка. Этот предел назван в третьем задании.>>
c.Execute.timeout = 180

c.ClearSolutions.code_stub = {"python": "# <<YOUR CODE HERE || ЗДЕСЬ ВАШ КОД>>\nraise NotImplementedError()"}

# <<For zip_collect. Moodle and Canvas put the student's name first, and then a number. || Для zip_collect. Moodle и Canvas пишут сначала имя ученика, а затем номер.>>
c.FileNameCollectorPlugin.named_regexp = (
    r"(?!.*(?:__MACOSX|\.ipynb_checkpoints)).*[\\/]extracted[\\/](?:.*[\\/])?"
    r"(?P<student_id>[^\\/_]+)_(?:LATE_)?\d+_(?:assignsubmission|\d+)_.*(?P<file_id>week\d)[^\\/]*$"
)
