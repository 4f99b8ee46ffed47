"""What the two boto3 writers share: a client, and files as multipart uploads."""

import base64
import io
import os
import uuid
from collections.abc import Iterator
from typing import Any, ClassVar

import boto3
from botocore.awsrequest import AWSResponse
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError
from revenant import Driver, Message
from urllib3 import HTTPResponse

S3_ERRORS = (BotoCoreError, ClientError)


def code_of(error: ClientError) -> str:
    return str(error.response["Error"]["Code"])


def answer_at_once(**_: object) -> AWSResponse:
    return AWSResponse("", 200, {}, HTTPResponse(io.BytesIO(b"<Result/>"), preload_content=False))


class Uploader(Driver):
    errors = S3_ERRORS
    s3: ClassVar[Any]

    @classmethod
    def warm_up(cls) -> None:
        """boto3 loads most of itself on first use, so this also makes calls that are never sent."""
        config = Config(s3={"addressing_style": "path"}, retries={"mode": "standard"})
        s3 = cls.s3 = boto3.client("s3", endpoint_url=os.environ["AWS_ENDPOINT_URL"], config=config)
        s3.meta.events.register("before-send", answer_at_once)
        file = {"Bucket": "none", "Key": "none"}
        s3.create_multipart_upload(**file)
        s3.upload_part(**file, UploadId="none", PartNumber=1, Body=b"")
        s3.complete_multipart_upload(**file, UploadId="none")
        s3.put_object(**file)
        s3.get_object(**file)
        s3.delete_object(**file)
        list(s3.get_paginator("list_multipart_uploads").paginate(Bucket="none"))
        s3.meta.events.unregister("before-send", answer_at_once)

    def __init__(self, start: Message) -> None:
        super().__init__(start)
        self.job: str = start["job"]
        self.pending: list[Message] = []

    def write_file(self, step: Message) -> None:
        """Uploads the file under a random name, and leaves it invisible."""
        key = f"{self.table}/{step['partition']}{self.job}-{uuid.uuid4()}{step['suffix']}"
        upload = self.s3.create_multipart_upload(Bucket=self.bucket, Key=key)["UploadId"]
        part = self.s3.upload_part(
            Bucket=self.bucket,
            Key=key,
            UploadId=upload,
            PartNumber=1,
            Body=base64.b64decode(step["data"]),
        )
        self.pending.append({"key": key, "upload": upload, "etag": part["ETag"]})

    def complete(self, file: Message) -> None:
        self.s3.complete_multipart_upload(
            Bucket=self.bucket,
            Key=file["key"],
            UploadId=file["upload"],
            MultipartUpload={"Parts": [{"PartNumber": 1, "ETag": file["etag"]}]},
        )

    def own(self, operation: str, field: str) -> Iterator[Message]:
        """The entries of a listing of the table that are this job's data files."""
        listing = self.s3.get_paginator(operation)
        for page in listing.paginate(Bucket=self.bucket, Prefix=f"{self.table}/"):
            for entry in page.get(field, []):
                if entry["Key"].rpartition("/")[2].startswith(f"{self.job}-"):
                    yield entry

    def abort_uploads(self) -> None:
        for upload in self.own("list_multipart_uploads", "Uploads"):
            try:
                self.s3.abort_multipart_upload(
                    Bucket=self.bucket, Key=upload["Key"], UploadId=upload["UploadId"]
                )
            except ClientError as error:
                if code_of(error) != "NoSuchUpload":
                    raise
