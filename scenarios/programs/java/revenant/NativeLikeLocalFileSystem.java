package revenant;

import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.LocalFileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;

/** Without its native library, Hadoop would start a chmod process for each new local file. */
public final class NativeLikeLocalFileSystem extends LocalFileSystem {
  public NativeLikeLocalFileSystem() {
    super(
        new RawLocalFileSystem() {
          @Override
          public void setPermission(Path file, FsPermission permission) throws IOException {
            Files.setAttribute(pathToFile(file).toPath(), "unix:mode", (int) permission.toShort());
          }
        });
  }
}
