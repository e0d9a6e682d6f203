"""The roc-course command."""


class CourseError(Exception):
    """A problem that the user can fix. The command prints it without a traceback."""
