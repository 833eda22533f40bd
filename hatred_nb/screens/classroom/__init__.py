"""The pages of a live class: the pupil's, the teacher's and the projector's."""
