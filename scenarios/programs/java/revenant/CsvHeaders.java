package revenant;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.TimeoutException;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.execution.datasources.InsertIntoHadoopFsRelationCommand;
import org.apache.spark.sql.execution.ui.SparkListenerSQLExecutionEnd;
import scala.jdk.javaapi.CollectionConverters;

/** Learns the columns that a script writes with a header, since a file cannot say that it has one. */
public final class CsvHeaders extends SparkListener {
  private final Set<String> headers = new ConcurrentSkipListSet<>();

  public CsvHeaders() {}

  @Override
  public void onOtherEvent(SparkListenerEvent event) {
    if (event instanceof SparkListenerSQLExecutionEnd end
        && end.qe() != null
        && end.qe().logical() instanceof InsertIntoHadoopFsRelationCommand write
        && hasHeader(write)) {
      List<String> columns = new ArrayList<>(CollectionConverters.asJava(write.outputColumnNames()));
      for (Attribute partition : CollectionConverters.asJava(write.partitionColumns())) {
        columns.removeIf(partition.name()::equalsIgnoreCase);
      }
      headers.add(String.join(" ", columns));
    }
  }

  /** Those since the last call, a line for each. */
  public String take(SparkContext context) throws TimeoutException {
    context.listenerBus().waitUntilEmpty();
    StringBuilder taken = new StringBuilder();
    headers.forEach(header -> taken.append(header).append('\n'));
    headers.clear();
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
