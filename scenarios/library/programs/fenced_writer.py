"""The `fenced` committer on boto3.

Attempts leave their uploads pending. One record, created only if absent, decides the job for good,
and whoever reads it obeys it. It also names the files that an overwrite replaces.
"""

import json

from botocore.exceptions import ClientError
from revenant import Message

from uploads import S3_ERRORS, Uploader, code_of


class FencedWriter(Uploader):
    def commit_task(self, _: Message) -> Message:
        return {"message": json.dumps(self.pending)}

    def commit_job(self, step: Message) -> Message:
        files = [file for task in step["accepted"] for file in json.loads(task["message"] or "[]")]
        return self.propose({"decision": "committed", "files": files, "replaced": self.old_keys(files)})

    def abort_job(self, _: Message) -> Message:
        return self.propose({"decision": "aborted", "files": [], "replaced": []})

    recover_job = abort_job

    def clean_up(self, _: Message) -> None:
        try:
            record = self.read_record()
        except self.s3.exceptions.NoSuchKey:
            return  # Undecided, so any upload may still be needed.
        self.obey(record)
        self.abort_uploads()

    def old_keys(self, files: list[Message]) -> list[str]:
        """What an overwrite replaces. None of the job's own files is there before its record is."""
        overwrite = self.start.get("overwrite")
        if not overwrite:
            return []
        written = {file["key"].rpartition("/")[0] + "/" for file in files}
        prefixes = sorted(written) if overwrite["is_dynamic"] else [f"{self.table}/{overwrite['partition']}"]
        listing = self.s3.get_paginator("list_objects_v2")
        pages = [page for prefix in prefixes for page in listing.paginate(Bucket=self.bucket, Prefix=prefix)]
        return [entry["Key"] for page in pages for entry in page.get("Contents", []) if "/_commits/" not in entry["Key"]]

    @property
    def record_key(self) -> str:
        return f"{self.table}/_commits/{self.job}"

    def read_record(self) -> Message:
        body = self.s3.get_object(Bucket=self.bucket, Key=self.record_key)["Body"]
        return dict(json.load(body))

    def create_record(self, record: Message, tries: int = 5) -> None:
        try:
            self.s3.put_object(
                Bucket=self.bucket, Key=self.record_key, Body=json.dumps(record), IfNoneMatch="*"
            )
        except ClientError as error:
            if code_of(error) != "ConditionalRequestConflict" or tries == 1:
                raise
            self.create_record(record, tries - 1)  # A 409 decides nothing, and boto3 leaves it to us.

    def propose(self, record: Message) -> Message:
        try:
            self.create_record(record)
        except S3_ERRORS:
            record = self.read_record()  # It may be our own, from a try that the SDK has hidden.
        self.obey(record)
        return {"decision": record["decision"]}

    def obey(self, record: Message) -> None:
        for file in record["files"]:
            try:
                self.complete(file)
            except ClientError as error:
                # Uploads are aborted only after this, so one that is gone was completed.
                if code_of(error) != "NoSuchUpload":
                    raise
        for key in record["replaced"]:
            self.s3.delete_object(Bucket=self.bucket, Key=key)


if __name__ == "__main__":
    FencedWriter.serve()
