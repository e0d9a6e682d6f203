"""`roc-course site`: the course as a static website."""

from roc_course.site.command import add_arguments, run

__all__ = ["add_arguments", "run"]
