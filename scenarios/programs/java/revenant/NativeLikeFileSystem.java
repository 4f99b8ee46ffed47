package revenant;

import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.web.WebHdfsFileSystem;
import org.apache.hadoop.security.UserGroupInformation;

/** Hadoop's WebHDFS client, with the one call that committers make only of the native client. */
public final class NativeLikeFileSystem extends WebHdfsFileSystem {
  private String user;

  @Override
  public synchronized void initialize(URI uri, Configuration settings) throws IOException {
    super.initialize(uri, settings);
    UserGroupInformation actor = UserGroupInformation.getCurrentUser();
    user = (actor.getRealUser() == null ? actor : actor.getRealUser()).getShortUserName();
  }

  @Override
  public void msync() throws IOException {
    String url = "http://" + getUri().getAuthority() + "/webhdfs/v1/?op=MSYNC&user.name=" + user;
    URI.create(url).toURL().openStream().close();
  }
}
