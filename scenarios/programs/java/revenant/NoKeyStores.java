package revenant;

import java.security.GeneralSecurityException;
import javax.net.ssl.KeyManager;
import javax.net.ssl.TrustManager;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.security.ssl.KeyStoresFactory;
import org.apache.hadoop.security.ssl.SSLFactory;

/**
 * Makes the WebHDFS client go without TLS. Hadoop's own factory starts a thread for each client,
 * and every thread must be seen idle before a request is served.
 */
final class NoKeyStores extends Configured implements KeyStoresFactory {
  @Override
  public void init(SSLFactory.Mode mode) throws GeneralSecurityException {
    throw new GeneralSecurityException("the simulated HDFS speaks plain HTTP");
  }

  @Override
  public void destroy() {}

  @Override
  public KeyManager[] getKeyManagers() {
    return new KeyManager[0];
  }

  @Override
  public TrustManager[] getTrustManagers() {
    return new TrustManager[0];
  }
}
