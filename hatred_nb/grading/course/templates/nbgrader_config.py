"""<<nbgrader's settings for this course. Run its commands in this folder. || Настройки nbgrader для этого курса. Запускайте его команды из этой папки.>>"""

import hatred_nb as hn
from hatred_nb.grading.course.plugins import configure

c = get_config()  # noqa: F821

# <<With this, nbgrader's own commands collect, mark and export as “hatred mark” does. || С этой строкой команды nbgrader собирают и проверяют работы так же, как «hatred mark».>>
configure(c)
hn.set_language("<<en || ru>>")

c.CourseDirectory.course_id = "hatred"

# <<The seconds that one cell may run. The third assignment tells the students this limit. || Сколько секунд может работать одна ячейка. Этот предел назван в третьем задании.>>
c.Execute.timeout = 180

c.ClearSolutions.code_stub = {"python": "# <<YOUR CODE HERE || ЗДЕСЬ ВАШ КОД>>\nraise NotImplementedError()"}
