"""An unsafe committer: each attempt completes its uploads in task commit.

Readers then see an attempt's files before any coordinator has accepted it.
"""

from revenant import Message

from uploads import Uploader


class EagerWriter(Uploader):
    def commit_task(self, _: Message) -> None:
        for file in self.pending:
            self.complete(file)

    def commit_job(self, _: Message) -> Message:
        self.s3.put_object(Bucket=self.bucket, Key=f"{self.table}/_SUCCESS")
        return {"decision": "committed"}

    def abort_job(self, _: Message) -> Message:
        for file in self.own("list_objects_v2", "Contents"):
            self.s3.delete_object(Bucket=self.bucket, Key=file["Key"])
        return {"decision": "aborted"}

    recover_job = abort_job

    def clean_up(self, step: Message) -> None:
        if step["job_has_ended"]:
            self.abort_uploads()


if __name__ == "__main__":
    EagerWriter.serve()
