#include "model/csv/reader.h"
#include "model/csv/writer.h"
#include "model/data/input_error.h"
#include "tests/support/matchers.h"
#include "tests/support/seeded_property.h"

namespace revenant::testing {
namespace {

using model::Type;
using namespace std::string_literals;

std::vector<model::Row> rows_of(const model::Table& table) { return table.data.all_rows(); }

std::string rewritten(const std::string& csv, const model::CsvOptions& options = {}) {
  const model::Table table = model::read_csv(csv, options);
  return model::write_csv(table.schema, rows_of(table), model::Formulas::exact).text;
}

Type type_of(const std::string& values) {
  return model::read_csv("column\n" + values).schema.at(0).type;
}

std::string csv_error(const std::string& csv, const model::Schema& declared = {}) {
  return message_of<model::InputError>([&] { return model::read_csv(csv, {declared}); });
}

TEST(Csv, AnEmptyFieldOrABareNaIsNull) {
  const model::Table table = model::read_csv("text,number\n,\nNA,NA\n\"NA\",\"\"\n\"\",1\n");
  const model::Value null;
  EXPECT_THAT(rows_of(table), ElementsAre(model::Row{null, null}, model::Row{null, null},
                                          model::Row{"NA", null}, model::Row{"", std::int64_t{1}}));
}

TEST(Csv, InfersTypesFromTheWholeColumn) {
  EXPECT_EQ(type_of("1\n-2\n+3\n0"), Type::bigint);
  EXPECT_EQ(type_of("1\n2\n2.5\n1e3\nNaN"), Type::float8);
  EXPECT_EQ(type_of("true\nFALSE"), Type::boolean);
  EXPECT_EQ(type_of("2024-02-29"), Type::date);
  EXPECT_EQ(type_of("2024-02-29\n2013-01-01T06:00:00Z"), Type::timestamp);
  for (const char* text : {"1\n2\nx", "12\n007", "12345678901234567890", "2023-02-29", "F\nT",
                           "+4412345", "9007199254740993\n1.5", "192.168.100.200", "Nan", "NA"}) {
    EXPECT_EQ(type_of(text), Type::text) << text;
  }
}

TEST(Csv, TurnsZonesIntoUtc) {
  EXPECT_EQ(rewritten("at\n1999-12-31T23:30:00.250-01:00\n1970-01-01 00:00\n"),
            "at\n2000-01-01 00:30:00.25\n1970-01-01 00:00:00\n");
}

TEST(Csv, LoadsAFileHoweverItWasSaved) {
  const std::string clean = "name,size\nZoë,1\n\"a\nb\",2\n";
  std::string utf16 = "\xff\xfe";
  for (const char letter : "name\tsize\r\nZo\xeb\t1\r\n\"a\nb\"\t2"s) utf16 += {letter, '\0'};
  for (const std::string& saved :
       {"\xef\xbb\xbfname,size\r\nZoë,1\r\n\"a\nb\",2\r\n"s, "name;size\rZoë;1\r\"a\nb\";2"s,
        "\n\"name\", size \n\n\"Zoë\", 1\n\"a\nb\",\"2\"\n\n\n"s, utf16}) {
    EXPECT_EQ(rewritten(saved), clean) << saved;
  }
}

TEST(Csv, TakesItsEncodingFromAMarkOrTheOptionAndNeverGuesses) {
  const auto first_value = [](const std::string& bytes, const char* encoding) {
    return std::get<std::string>(
        rows_of(model::read_csv(bytes, {.encoding = encoding})).at(0).at(0));
  };
  const std::string kyiv = "city\n\xca\xe8\xbf\xe2";
  EXPECT_EQ(csv_error(kyiv), "line 2: this is not UTF-8 text");
  EXPECT_EQ(first_value(kyiv, "windows-1251"), "Київ");
  EXPECT_EQ(first_value(kyiv, "windows-1252"), "Êè¿â");
  EXPECT_EQ(first_value("city\nHa", "windows-1258"), "Ha");
  EXPECT_EQ(first_value("\xef\xbb\xbf"
                        "city\nКиїв",
                        "windows-1251"),
            "Київ");
  EXPECT_EQ(first_value("\xfe\xff\0a\0\n\0\xeb"s, "UTF-8"), "ë");
  EXPECT_EQ(first_value("\xff\xfe\0\0a\0\0\0\n\0\0\0\xeb\0\0\0"s, "UTF-8"), "ë");
  EXPECT_THAT(csv_error("a\0\n\0x\0"s), HasSubstr("NUL character, so this is not UTF-8"));
  EXPECT_EQ(first_value("a\0\n\0x\0"s, "utf-16le"), "x");
  EXPECT_EQ(first_value("a\n" + std::string(50'000, '\x80'), "cp1252").size(), 150'000);
  EXPECT_THROW(first_value(kyiv, "klingon"), model::InputError);
}

TEST(Csv, FindsTheHeaderBelowATitle) {
  for (const char* above :
       {"Monthly report\n\n", "Monthly report,,\n,,\n", "sep=,\n", "Exported, today\n"}) {
    EXPECT_EQ(rewritten(above + "a,b,c,d\n1,x,2,y\n3,z,4,w\n"s), "a,b,c,d\n1,x,2,y\n3,z,4,w\n")
        << above;
  }
  EXPECT_EQ(rewritten(",b\n1,x\n"), "column1,b\n1,x\n");
  EXPECT_EQ(rewritten("note\nplain\nthis; that\nplain\n"), "note\nplain\n\"this; that\"\nplain\n");
  EXPECT_EQ(rewritten("\"odd\nx,y\na:b\n1:2\n", {.delimiter = ':', .header_line = 3}),
            "a,b\n1,2\n");
}

TEST(Csv, SkipsAPaddedTitleAboveText) {
  EXPECT_EQ(rewritten("Staff list,,\nname,city,team\nbo,rome,a\n"), "name,city,team\nbo,rome,a\n");
}

TEST(Csv, SkipsBlankLinesInOneColumnWithANoteUnlessTheyMeanNull) {
  EXPECT_EQ(rewritten("a\n1\n\n2\n\n"), "a\n1\n2\n");
  EXPECT_THAT(model::read_csv("a\n1\n\n").notes,
              ElementsAre(StartsWith("blank lines are skipped")));
  EXPECT_EQ(rewritten("a\n1\n\n2\n", {.null_words = {""}}), "a\n1\n\n2\n");
}

TEST(Csv, AsksWhetherADotBetweenSemicolonsGroupsThousands) {
  EXPECT_THAT(csv_error("a;b\n1.234;1\n2.345;2\n"), HasSubstr("can be read in two ways"));
  EXPECT_EQ(rewritten("a;b\n1.234;1\n2.5;2\n"), "a,b\n1.234,1\n2.5,2\n");
}

TEST(Csv, NeverTakesATrueHeaderForATitle) {
  EXPECT_EQ(rewritten(",name\nr1,al\nr2,bo\n"), "column1,name\nr1,al\nr2,bo\n");
  EXPECT_EQ(rewritten("name,age,\nal,x,y\nbo,z,w\n"), "name,age,column3\nal,x,y\nbo,z,w\n");
  EXPECT_THAT(model::read_csv("name,\nal,x\n").notes,
              ElementsAre(HasSubstr("if its line is a title")));
  EXPECT_EQ(rewritten("tags\na|b\nc|d\n"), "tags\n\"a|b\"\n\"c|d\"\n");
  EXPECT_THAT(csv_error("name\nSmith, John\nDoe, Jane\n"),
              StartsWith("line 2, column 2: this row has 2 fields"));
  EXPECT_THAT(model::read_csv("Title\na,b\n1,2\n").notes,
              ElementsAre("the header is taken from line 2"));
  EXPECT_EQ(rewritten("name;price, EUR\nal;1,5\n"), "name,\"price, EUR\"\nal,1.5\n");
}

TEST(Csv, RefusesWhatContradictsItsOptions) {
  EXPECT_THAT(message_of<model::InputError>([] {
                return rewritten("a\n1/2/2024\n1/31/2024\n", {.dates = model::Notation::day_first});
              }),
              StartsWith(R"(line 3, column 1: "1/31/2024" does not fit "dates")"));
  EXPECT_THAT(message_of<model::InputError>([] {
                return rewritten("a\n1.250\n1.5\n", {.numbers = model::Notation::decimal_comma});
              }),
              StartsWith(R"(line 3, column 1: "1.5" does not fit "decimal")"));
}

TEST(Csv, ReadsLocalNumbersAndDates) {
  const std::string clean = "amount,day\n1234.5,2024-01-31\n-6,2024-02-01\n,\n";
  for (const char* local : {"amount;day\n1.234,5;31.01.2024\n-6;01.02.2024\nNULL;\\N\n",
                            "amount,day\n\"1,234.5\",1/31/2024\n\u22126,2/1/2024\n,\n",
                            "amount,day\n\"1234,5\",31 Jan 2024\n-6,\"February 1, 2024\"\n,\n",
                            "amount,day\n1234.5,2024/1/31\n-6,2024/02/01\n,\n"}) {
    EXPECT_EQ(rewritten(local), clean) << local;
  }
  EXPECT_EQ(rewritten("at\n31/1/2024 8:05\n"), "at\n2024-01-31 08:05:00\n");
  for (const char* text : {"1.2.3", "10.0.0.1", "31/01/24", "555-123-4567", "\"1,2,3\""})
    EXPECT_EQ(type_of(text), Type::text) << text;
}

TEST(Csv, LetsOneColumnSettleTheNotationOfAnother) {
  EXPECT_EQ(rewritten("a;b\n4,5;1.200\n"), "a,b\n4.5,1200\n");
  EXPECT_EQ(rewritten("a,b\n\"4,5\",1.250\n"), "a,b\n4.5,1.25\n");
  EXPECT_EQ(rewritten("a;b\n4.5;1,200\n"), "a,b\n4.5,1200\n");
  EXPECT_EQ(rewritten("a,b\n1/31/2024,1/2/2024\n"), "a,b\n2024-01-31,2024-01-02\n");
}

TEST(Csv, AsksAboutWhatCanBeReadInTwoWays) {
  const std::string number = "n;x\n5;a\n1,234;b\n";
  EXPECT_THAT(csv_error(number),
              StartsWith(R"(line 3, column 1: "1,234" can be read in two ways; set "decimal")"));
  EXPECT_EQ(rewritten(number, {.numbers = model::Notation::decimal_comma}), "n,x\n5,a\n1.234,b\n");
  EXPECT_EQ(rewritten(number, {.numbers = model::Notation::decimal_point}), "n,x\n5,a\n1234,b\n");
  EXPECT_EQ(rewritten(number, {{{"n", Type::text}}}), "n,x\n5,a\n\"1,234\",b\n");
  const std::string date = "day\n01/01/2024\n01/02/2024\n";
  EXPECT_THAT(csv_error(date),
              StartsWith(R"(line 3, column 1: "01/02/2024" can be read in two ways; set "dates")"));
  EXPECT_EQ(rewritten(date, {.dates = model::Notation::month_first}),
            "day\n2024-01-01\n2024-01-02\n");
}

TEST(Csv, NamesTheLineAndColumnOfWhatIsWrong) {
  EXPECT_EQ(csv_error("a,b\n\"x\ny\",2\n3\n"),
            "line 4, column 2: this row has 1 field, and the header on line 1 has 2; if the table "
            "ends above it, set \"last_line\"");
  EXPECT_EQ(csv_error("a,b\n1,\"open\n2,3\n"), "line 2, column 2: this quote is never closed");
  EXPECT_THAT(csv_error("a,b\n\"x\"y,2\n"),
              StartsWith("line 2, column 1: there is text after the closing quote"));
  EXPECT_EQ(csv_error("a,a\n"), "line 1, column 2: the header names \"a\" twice");
  EXPECT_THAT(csv_error("a\n1\nx\n", {{"a", Type::bigint}}),
              StartsWith("line 3, column 1: \"x\" is not a bigint"));
  EXPECT_THAT(csv_error("a\né\n\xff\n"), StartsWith("line 3: this is not UTF-8"));
  EXPECT_EQ(csv_error("a\ré\r\xff\r"), "line 3: this is not UTF-8 text");
  EXPECT_EQ(csv_error("a\r\n\xf4\x90\x80\x80\r\n"), "line 2: this is not UTF-8 text");
  EXPECT_EQ(csv_error("a\n\xf8\x88\x80\x80\x80"), "line 2: this is not UTF-8 text");
  EXPECT_EQ(rewritten("a\n\xf4\x8f\xbf\xbd\n"), "a\n\xf4\x8f\xbf\xbd\n");
  EXPECT_THAT(csv_error("\xef\xbb\xbfx\n\xff"), HasSubstr("although the file's byte-order mark"));
  EXPECT_THAT(csv_error(""), HasSubstr("empty"));
  EXPECT_THAT(csv_error("PK\x03\x04"), HasSubstr("spreadsheet"));
}

TEST(Csv, ReadsBackWhatItWrote) {
  check_property(300, [] {
    const auto piece = rc::gen::element<std::string>("a", ",", ";", "\"", "\n", "\r", " ", "NA",
                                                     "NULL", "é", "=1");
    const model::Schema schema{{"text", Type::text}, {"real", Type::float8}};
    std::vector<model::Row> rows;
    for (int i = *rc::gen::inRange(0, 5); i > 0; --i) {
      std::string text;
      for (const std::string& each :
           *rc::gen::resize(4, rc::gen::container<std::vector<std::string>>(piece)))
        text += each;
      rows.push_back({*rc::gen::arbitrary<bool>() ? model::Value{text} : model::Value{},
                      *rc::gen::arbitrary<double>()});
    }
    RC_ASSERT(static_cast<bool>(
        rows_of(model::read_csv(model::write_csv(schema, rows, model::Formulas::exact).text,
                                {schema})) == rows));
  });
}

}  // namespace
}  // namespace revenant::testing
