package revenant;

import org.apache.hadoop.conf.Configuration;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.catalog.ExternalCatalog;
import org.apache.spark.sql.SparkSession;
import scala.jdk.javaapi.CollectionConverters;

/** For a whole Spark job, whose driver and tasks share one user name. */
public final class SparkTasks {
  private SparkTasks() {}

  /** Each request then says "driver", or its task's stage, partition and attempt. */
  public static void labelRequests() {
    Endpoint.labelRequests(
        () -> {
          TaskContext task = TaskContext.get();
          return task == null
              ? "driver"
              : task.stageId() + " " + task.partitionId() + " " + task.attemptNumber();
        });
  }

  /** Forgets what a script has changed outside its own session. */
  public static void reset(SparkSession session, Configuration first) {
    Configuration hadoop = session.sparkContext().hadoopConfiguration();
    hadoop.clear();
    first.forEach(setting -> hadoop.set(setting.getKey(), setting.getValue()));
    session.catalog().clearCache();
    session.sharedState().globalTempViewManager().clear();
    NativeLikeFileSystem.withoutDeletes(() -> empty(session.sharedState().externalCatalog()));
  }

  private static void empty(ExternalCatalog catalog) {
    for (String database : CollectionConverters.asJava(catalog.listDatabases())) {
      for (String table : CollectionConverters.asJava(catalog.listTables(database))) {
        catalog.dropTable(database, table, true, false);
      }
      for (String function : CollectionConverters.asJava(catalog.listFunctions(database, "*"))) {
        catalog.dropFunction(database, function);
      }
      if (!database.equals("default")) {
        catalog.dropDatabase(database, true, true);
      }
    }
  }
}
