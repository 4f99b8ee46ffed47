package revenant;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.fs.Syncable;

/** A WebHDFS upload whose bytes readers can see before it is closed, as with the native client. */
final class SyncableUpload extends OutputStream implements Syncable, StreamCapabilities {
  interface Publisher {
    /** Gets all the bytes so far. */
    void publish(byte[] bytes) throws IOException;
  }

  private final ByteArrayOutputStream written = new ByteArrayOutputStream();
  private final OutputStream upload;
  private final Publisher publisher;
  private boolean isClosed;

  SyncableUpload(OutputStream upload, Publisher publisher) {
    this.upload = upload;
    this.publisher = publisher;
  }

  @Override
  public void write(int value) throws IOException {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) throws IOException {
    requireOpen();
    written.write(bytes, offset, length);
  }

  @Override
  public void hflush() throws IOException {
    requireOpen();
    publisher.publish(written.toByteArray());
  }

  @Override
  public void hsync() throws IOException {
    hflush();
  }

  @Override
  public boolean hasCapability(String capability) {
    return HSYNC.equalsIgnoreCase(capability) || "hflush".equalsIgnoreCase(capability);
  }

  @Override
  public void close() throws IOException {
    if (!isClosed) {
      isClosed = true;
      try (OutputStream closing = upload) {
        written.writeTo(closing);
      }
    }
  }

  private void requireOpen() throws IOException {
    if (isClosed) {
      throw new IOException("the stream is closed");
    }
  }
}
