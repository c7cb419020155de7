"""The pages of a class: the pupils', the teacher's and the projector's."""
