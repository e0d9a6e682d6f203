"""Decide which version of a student's work counts, when a folder is given several over time."""

from pathlib import PurePosixPath

from roc_course.grading.folder import Folder
from roc_course.grading.records import Record
from roc_course.grading.submissions import File, Submission, fingerprint, latest_upload


class Versions:
    """Guards the folder's records. `remarks` says what was set aside or replaced."""

    def __init__(self, folder: Folder) -> None:
        self.folder = folder
        self.remarks: list[str] = []
        self.stored = self.set_aside = 0
        self._names = {
            (record["platform"], record["platform_id"]): record["student"]
            for record in folder.records()
            if record["platform_id"]
        }

    def follow_renames(self, submissions: list[Submission]) -> None:
        """Keep a student's typed marks if the platform, or an emailed file, renames them."""
        present = {submission.student for submission in submissions}
        for submission in submissions:
            old = self._names.get((submission.platform, submission.platform_id))
            if old and old not in present and self.folder.record(submission.student) is None:
                submission.student = old
                present.add(old)

    def earlier(self, submission: Submission, files: list[File]) -> Record | None:
        """The student's record. Different files that name nobody become different students."""
        record = self.folder.record(submission.student)
        if record and submission.nameless and record["inputs"] != (inputs := fingerprint(files)):
            submission.student += f" #{inputs[:6]}"
            self.remarks.append(
                f"{submission.student}: kept apart from an earlier file of the same name. "
                "Name such files after their students."
            )
            return self.folder.record(submission.student)
        return record

    def is_outdated(self, files: list[File], record: Record) -> bool:
        """Whether `record` is of later work than these files."""
        inputs = fingerprint(files)
        if record["status"] == "unreadable" or record["inputs"] == inputs:
            return False
        if inputs in record["superseded"] or 0 < latest_upload(files) < record["upload"]:
            self._keep(record, f"{PurePosixPath(files[0].name).name} is an earlier version.")
            return True
        return False

    def store(self, new: Record) -> None:
        """Save the record, unless it would replace marks with none."""
        old = self.folder.record(new["student"])
        replaces = False
        if old and old["status"] != "unreadable":
            if new["status"] == "unreadable":
                self._keep(old, " ".join(new["notes"]))
                return
            replaces = old["inputs"] != new["inputs"]
            new["superseded"] = old["superseded"] + [old["inputs"]] * replaces
            known_to_be_later = 0 < old["upload"] < new["upload"]
            new["upload"] = max(new["upload"], old["upload"])
            if replaces and not known_to_be_later:
                self.remarks.append(
                    f"{new['student']}: {new['file']} replaces {old['file']} of an earlier run, "
                    "whose record is now in backups/."
                )
        self.folder.save_record(new, back_up=replaces)
        self.stored += 1

    def _keep(self, record: Record, reason: str) -> None:
        self.set_aside += 1
        self.remarks.append(f"{record['student']}: kept the marks for {record['file']}. {reason}")
