// What in a CSV file is a row, a column and a NULL.

#include "model/csv/reader.h"
#include "model/csv/writer.h"
#include "model/data/input_error.h"
#include "tests/support/matchers.h"

namespace revenant::testing {
namespace {

/// The table as it would be dumped, and then its notes.
std::string loaded(const std::string& csv, const model::CsvOptions& options = {}) {
  const model::Table table = model::read_csv(csv, options);
  std::string text = model::write_csv(table.schema, table.data, model::Formulas::exact).text;
  for (const std::string& note : table.notes) text += "! " + note + '\n';
  return text;
}

std::string load_error(const std::string& csv) {
  return message_of<model::InputError>([&] { return model::read_csv(csv); });
}

TEST(CsvNulls, NaIsTextAmongCodesAndNullAmongOtherText) {
  EXPECT_THAT(loaded("region,n\nEMEA,1\nNA,2\n"),
              StartsWith("region,n\nEMEA,1\n\"NA\",2\n! in the column \"region\", the NA on line 3 "
                         "is read as text"));
  EXPECT_THAT(loaded("name,n\nAda,1\nNA,2\n"),
              AllOf(StartsWith("name,n\nAda,1\n,2\n"), HasSubstr("line 3 is read as NULL")));
  EXPECT_THAT(loaded("port,n\nEWR,NA\nNA,2\n"),
              AllOf(StartsWith("port,n\nEWR,\n,2\n"), HasSubstr("line 3 is read as NULL")));
  EXPECT_EQ(loaded("state,n\n\"NY\",NA\nNA,2\n"), "state,n\nNY,\n,2\n");
  EXPECT_THAT(load_error("iso,n\nNO,NA\nNA,2\n"),
              StartsWith("line 3, column 1: NA may be a code here"));
  EXPECT_EQ(loaded("iso,n\nNO,NA\nNA,2\n", {.infers_nulls = false}), "iso,n\nNO,\n,2\n");
}

TEST(CsvNulls, APlaceholderIsNullOnlyAmongNumbersAndDates) {
  for (const std::string word : {"N/A", "#N/A", "\"n/a\"", "-", "null", "None"}) {
    EXPECT_THAT(loaded(fmt::format("n,day\n9,2024-01-31\n{0},{0}\n10,2024-02-01\n", word)),
                StartsWith("n,day\n9,2024-01-31\n,\n10,2024-02-01\n! in the column \"n\""))
        << word;
  }
  EXPECT_EQ(loaded("size\nbig\nN/A\n"), "size\nbig\nN/A\n");
  EXPECT_EQ(loaded("n\n1\nN/A\n", {.infers_nulls = false}), "n\n1\nN/A\n");
}

TEST(CsvRows, RepeatedHeadersAndRulesAreNoData) {
  EXPECT_EQ(loaded("a,b\n---,-\nx,1\n\ufeffa,b\ny,2\na,b\n"),
            "a,b\nx,1\ny,2\n! line 4, like 1 more, repeats the header, and is skipped\n"
            "! line 2 is a rule, and is skipped\n");
  EXPECT_THAT(loaded("n\n1\nn\n2\n"), StartsWith("n\n1\n2\n! line 3 repeats"));
  EXPECT_EQ(loaded("word\nverb\nword\n"), "word\nverb\n\"word\"\n");
  const std::string dumped = "a,b\n\"a\",\"b\"\n\"___\",\n,\"---\"\n";
  EXPECT_EQ(loaded("a,b\n\"a\",b\n___,\n,---\n"), dumped);
  EXPECT_EQ(loaded(dumped), dumped);
  EXPECT_THAT(loaded("\"a\",\"b\"\nx,1\n\ufeff\"a\",\"b\"\n"),
              StartsWith("a,b\nx,1\n! line 3 repeats"));
}

TEST(CsvRows, ATotalIsNoDataIfItAddsUp) {
  EXPECT_THAT(loaded("id,fare\n1,\"1,200.25\"\n2,0.5\nGrand Total:,\"1,200.8\"\n"),
              StartsWith("id,fare\n1,1200.25\n2,0.5\n! line 4 is a total of the rows above"));
  EXPECT_THAT(loaded("k,n\na,1\na,2\na Total,3\nb,4\nb Total,4\nTotal,7\n"),
              StartsWith("k,n\na,1\na,2\nb,4\n! line 4, like 2 more, is a total"));
  EXPECT_THAT(loaded("firm,n\nShell,3\nTotal,2\n"),
              StartsWith("firm,n\nShell,3\nTotal,2\n! line 3 is labelled as a total"));
  EXPECT_EQ(loaded("firm,n\nShell,3\nTotal,3\n", {.last_line = 3}), "firm,n\nShell,3\nTotal,3\n");
  EXPECT_EQ(loaded("a,b\n1,2\n\"(1 row\n", {.last_line = 2}), "a,b\n1,2\n");
}

TEST(CsvRows, ARowThatOnlyResemblesATotalIsKept) {
  for (const std::string data :
       {"station,year,n\nShell,2023,500\nTotal Bergen,2023,320\n",
        "dish,n,price\nTea,1,2.5\nMilk,1,1.2\nDim Sum,2,7.9\n",
        "title,n\nAlien,1\nTotal Recall,1\n", "city,n\nTotal,3\na,1\nb,2\n"}) {
    EXPECT_THAT(loaded(data), StartsWith(data));
  }
}

TEST(CsvRows, ATrailingDelimiterAddsNoColumn) {
  for (const char* saved :
       {"a,b,\n1,x,\n2,,\n", "a;b;;\n1;x;;\n2;;;\n", "a,b\n1,x,\n2,,\n", "a,b,\n1,x\n2,\n"}) {
    EXPECT_EQ(loaded(saved), "a,b\n1,x\n2,\n") << saved;
  }
  EXPECT_EQ(loaded("a,b,,\n1,x,,\n2,y,z,\n"), "a,b,column3\n1,x,\n2,y,z\n");
  EXPECT_THAT(load_error("name,city\nAda,Rome\nSmith, John,\n"),
              StartsWith("line 3, column 3: this row has 3 fields"));
}

TEST(CsvValues, AnAddressIsNoNumberBesideADecimalComma) {
  EXPECT_EQ(loaded("ip;x;n\n100.200.100.101;1,5;1.200.300.400\n"),
            "ip,x,n\n100.200.100.101,1.5,1200300400\n");
}

TEST(CsvValues, TimesMayHaveAmAndPm) {
  EXPECT_EQ(loaded("at\n5/31/2019 12:10:00 AM\n5/31/2019 12:10 pm\n\"Jun 1, 2019, 1:05\u202fPM\"\n"
                   "2019-06-02 9 AM\n"),
            "at\n2019-05-31 00:10:00\n2019-05-31 12:10:00\n2019-06-01 13:05:00\n"
            "2019-06-02 09:00:00\n");
  EXPECT_EQ(loaded("at\n5/31/2019 13:10 PM\n"), "at\n5/31/2019 13:10 PM\n");
}

}  // namespace
}  // namespace revenant::testing
