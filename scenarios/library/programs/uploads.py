"""What the two boto3 writers share: a client, and files as multipart uploads."""

import base64
import uuid
from collections.abc import Iterator

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError

from steps import Message

S3_ERRORS = (BotoCoreError, ClientError)


def code_of(error: ClientError) -> str:
    return str(error.response["Error"]["Code"])


class Uploader:
    def __init__(self, start: Message) -> None:
        # An SDK that ignores AWS_ENDPOINT_URL would call the real AWS, so pass the endpoint.
        self.s3 = boto3.client(
            "s3",
            endpoint_url=start["endpoint"],
            region_name=start["region"],
            aws_access_key_id=start["access_key_id"],
            aws_secret_access_key=start["secret_access_key"],
            config=Config(
                s3={"addressing_style": "path"}, retries={"mode": "standard"}, read_timeout=3600
            ),
        )
        self.bucket: str = start["bucket"]
        self.table: str = start["table"]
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
