package revenant;

import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import scala.jdk.javaapi.CollectionConverters;

/** Learns the columns that a script writes with a header, since a file cannot say that it has one. */
public final class CsvHeaders extends SparkListener {
  private final Set<String> columns = new ConcurrentSkipListSet<>();

  public CsvHeaders() {}

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionEnd end
        && end.qe() != null
        && end.qe().logical() instanceof InsertIntoHadoopFsRelationCommand write
        && hasHeader(write)) {
      columns.addAll(CollectionConverters.asJava(write.outputColumnNames()));
    }
  }

  /** Those since the last call, each with a space after it. */
  public String take(SparkContext context) throws TimeoutException {
    context.listenerBus().waitUntilEmpty();
    StringBuilder taken = new StringBuilder();
    columns.forEach(column -> taken.append(column).append(' '));
    columns.clear();
    return taken.toString();
  }

  private static boolean hasHeader(InsertIntoHadoopFsRelationCommand write) {
    return CollectionConverters.asJava(write.options()).entrySet().stream()
        .anyMatch(
            option ->
                option.getKey().equalsIgnoreCase("header")
                    && Boolean.parseBoolean(option.getValue()));
  }
}
