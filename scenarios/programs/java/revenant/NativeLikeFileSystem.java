package revenant;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CreateFlag;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hdfs.web.WebHdfsFileSystem;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.util.Progressable;

/** Hadoop's WebHDFS client, with the calls that committers make only of the native client. */
public final class NativeLikeFileSystem extends WebHdfsFileSystem {
  private static final ThreadLocal<Boolean> SKIPS_DELETES = ThreadLocal.withInitial(() -> false);

  private String user;

  /** For cleaning up after a run, whose store is gone. */
  static void withoutDeletes(Runnable work) {
    SKIPS_DELETES.set(true);
    try {
      work.run();
    } finally {
      SKIPS_DELETES.remove();
    }
  }

  @Override
  public synchronized void initialize(URI uri, Configuration settings) throws IOException {
    super.initialize(uri, settings);
    UserGroupInformation actor = UserGroupInformation.getCurrentUser();
    user = (actor.getRealUser() == null ? actor : actor.getRealUser()).getShortUserName();
  }

  @Override
  public boolean delete(Path path, boolean isRecursive) throws IOException {
    return SKIPS_DELETES.get() || super.delete(path, isRecursive);
  }

  @Override
  public void msync() throws IOException {
    await(request("MSYNC", new Path("/")));
  }

  @Override
  public FSDataOutputStream create(
      Path file,
      FsPermission permission,
      boolean overwrite,
      int buffer,
      short replicas,
      long block,
      Progressable progress)
      throws IOException {
    return syncable(file, super.create(file, permission, overwrite, buffer, replicas, block, progress));
  }

  @Override
  public FSDataOutputStream createNonRecursive(
      Path file,
      FsPermission permission,
      EnumSet<CreateFlag> flags,
      int buffer,
      short replicas,
      long block,
      Progressable progress)
      throws IOException {
    return syncable(
        file, super.createNonRecursive(file, permission, flags, buffer, replicas, block, progress));
  }

  private FSDataOutputStream syncable(Path file, FSDataOutputStream upload) {
    Path whole = makeQualified(file);
    return new FSDataOutputStream(
        new SyncableUpload(
            upload,
            bytes -> {
              HttpURLConnection flush = request("HFLUSH", whole);
              flush.setRequestMethod("PUT");
              flush.setDoOutput(true);
              flush.setRequestProperty("Content-Type", "application/octet-stream");
              flush.getOutputStream().write(bytes);
              await(flush);
            }),
        null);
  }

  private HttpURLConnection request(String operation, Path file) throws IOException {
    String path = "/webhdfs/v1" + file.toUri().getPath();
    String query = "op=" + operation + "&user.name=" + user;
    try {
      URI uri = new URI("http", getUri().getAuthority(), path, query, null);
      return (HttpURLConnection) URI.create(uri.toASCIIString()).toURL().openConnection();
    } catch (URISyntaxException invalid) {
      throw new IOException(invalid);
    }
  }

  private static void await(HttpURLConnection request) throws IOException {
    if (request.getResponseCode() != HttpURLConnection.HTTP_OK) {
      throw new IOException(
          new String(request.getErrorStream().readAllBytes(), StandardCharsets.UTF_8));
    }
    request.getInputStream().close();
  }
}
