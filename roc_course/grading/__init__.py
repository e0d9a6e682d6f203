"""`roc-course grade`. Start reading at `command.py`."""
