/* Tables as people save them. The numbers here are made up. */
#include "base/random.h"
#include "scene/lab/table.h"
#include "support/check.h"
#include "support/seeds.h"

static DataTable table;
static Report report;

static bool read_bytes(const char *bytes, size_t length)
{
    Buffer file = {0};
    buffer_add_bytes(&file, bytes, length);
    table_free(&table);
    table = (DataTable){.has_commas_between = false};
    report = (Report){.count = 0};
    const bool is_read = table_read_file(&file, "it.csv", &table, (Spot){0}, &report);
    buffer_free(&file);
    return is_read;
}

static bool read_text(const char *text)
{
    return read_bytes(text, strlen(text));
}

static const char *complaint(const char *text, const char *column)
{
    if (read_text(text))
        table_find(&table, column, (Spot){0}, &report);
    return report.count > 0 ? report_headline(&report)->text : "";
}

/* In SI. */
static double cell(const char *column, size_t row)
{
    const size_t index = table_find(&table, column, (Spot){0}, &report);
    if (index == SIZE_MAX)
        fail_msg("%s", report_headline(&report)->text);
    return table_cell(&table, row, index) *
           heading_read(table.columns.items[index].heading).unit.factor;
}

TEST(numbers_in_a_quoted_heading_are_no_data)
{
    assert_true(read_text("\"mean of runs 1 2 3 4 5 6 of A\"; \"b,1,2,3,4,5,6\"\n7;8\n"));
    assert_int_equal(table.columns.count, 2);
    assert_true(cell("mean", 0) == 7);
}

TEST(every_form_gives_the_same_numbers)
{
    static const char *const FORMS[] = {
        "t,x,v\n0,-1.5,\n0.5,,2\n1,1250.25,3\n",
        "\xef\xbb\xbft;x;v\r\n0;-1,5;\r\n0,5;;2\r\n1;1250,25;3",
        "t\tx\tv\r0\t-1,5\tNaN\r0,5\tNaN\t2\r1\t1.250,25\t3\r",
        "sep=;\nt;x;v;\n0;\u22121.5;;\n.5;#N/A;2;\n1;1\u202f250.25;3;\n;;;\n",
        "Drop 3, on Monday\nRate,100\n\n\"t (s)\",\"x "
        "(cm)\",\"v\n(m/s)\"\n0,-150,\n0.5,,2\n1,\"125,025.0\",3\nMean,1,2\n",
        " mass A  \nt x v \n0,0 -1,5 \n0,5  2\n1,0 1250,25 3\n",
        "# a note\n# t   x   v\n0.0  -1.5     nan\n% another\n0.5   nan     2 # late\n1.0  1250.25 "
        " 3\n",
        "Time (ms)   x (m)  mean v\n0  -1.5  -\n500  -  2\n1000  1250.25  3\n",
        "t / ms;Weg x / km;v / m/s\n0;-1,5E-3;\n500;;2\n1000;1,25025;3\n",
        "Time\tPosition\tVelocity\nt\tx\tv\nseconds\tmm\tmeters / "
        "sec\n\n0\t-1500\t\n0.5\t\t2\n1\t1250250\t3\n",
        "note  ,t   ,x      ,v\nfirst ,0   ,-1.5   ,\n      ,0.5 ,       ,2\nlast  "
        ",01.0,1250.25,3\n",
        "Run 1:Time(s),Run 1:x(m),Run 1:v(m/s)\n0,-1.5\n0.5,,2\n1,1250.25,3\n",
        "t\uff08s\uff09\uff0cx,v\n\uff10,-1.5,\n0.5,,2\n1,1250.25,3\n",
        "14:05:09.317 -> t,x,v\n14:05:09.350 -> 0,-1.5,\n14:05:09.850 -> 0.5,,2\n14:05:10.350 -> "
        "1,1250.25,3\n",
        "t,x,v\n0,\"-1,5\",\n\"0,5\",,2\n1,\"1250,25\",3\n",
    };
    for (size_t i = 0; i < COUNT_OF(FORMS); i++) {
        if (!read_text(FORMS[i]) || table.lines.count != 3 || table_time_column(&table) == SIZE_MAX)
            fail_msg("form %zu: %s", i, report.count > 0 ? report_headline(&report)->text : "");
        assert_near(cell(line_of("%zu", table_time_column(&table) + 1).text, 1), 0.5, 1e-15);
        assert_near(cell("x", 0), -1.5, 1e-15);
        assert_near(cell("x", 2), 1250.25, 1e-12);
        assert_near(cell("v", 1), 2, 0);
        assert_true(isnan(cell("x", 1)) && isnan(cell("v", 0)));
    }
    static const char WIDE[] = "\xff\xfet\0\t\0x\0\n\0001\0\t\0002\0";
    assert_true(read_bytes(WIDE, sizeof WIDE - 1));
    assert_near(cell("x", 0), 2, 0);
}

TEST(a_column_is_found_by_any_part_that_fits_only_one)
{
    assert_true(read_text("#multi:\n,mass A,,mass B,\nt,x,v_{x},x,T\n0,1,2,3,4\n"));
    assert_near(cell("B x", 0), 3, 0);
    assert_near(cell("vx", 0), 2, 0);
    assert_near(cell("T", 0), 4, 0);
    assert_near(cell("t", 0), 0, 0);
    assert_contains(complaint("t,x,x\n0,1,2", "x"), "[2] x, [3] x");
    assert_contains(complaint("t,x\n0,1", "height"), "its columns are [1] t, [2] x");
    assert_contains(complaint("0,1\n1,2", "3"), "its columns are [1], [2]");
}

TEST(what_is_doubtful_is_refused_with_its_line)
{
    assert_contains(complaint("t;x\n0;1.5\n1;2,5", "x"),
                    "'1.5' on line 2 but '2,5' on line 3 of it.csv");
    assert_string_equal(complaint("t;x\n0;1.5\n1;2,5", "t"), "");
    assert_contains(complaint("t,x\n0.5,\"1,234\"", "x"), "thousands");
    assert_contains(complaint("t;x\n0,5;1.234", "x"), "thousands");
    assert_contains(complaint("t,x\n0,1\n1,2O\n2,3", "x"), "'2O' on line 3");
    assert_contains(complaint("t,x\n0,5,1,5\n1,0,2,5", "x"), "4 cells under 2 headings");
    assert_contains(complaint("t  x  v\n0  1  2\n1     3\n2  2  4", "x"), "line 3");
    assert_contains(complaint("t,x\n0,1\n\nt,v\n0,2", "x"), "second table");
    assert_contains(complaint("t,x\n0,1\nlost it\n1,2", "x"), "line 3 of it.csv is no row");
    assert_contains(complaint("t,x\nabout 0,1\n1,2", "x"), "line 2 of it.csv is no row");
    assert_contains(complaint("PK\3\4", "x"), "workbook");
    assert_contains(complaint("t,x\n", "x"), "no rows");
}

TEST(a_million_rows_are_read_and_one_more_is_refused)
{
    Buffer text = {0};
    buffer_add(&text, "t,x\n");
    for (int i = 0; i < TABLE_MOST_ROWS; i++)
        buffer_add(&text, i + 1 < TABLE_MOST_ROWS ? "1,2\n" : "1,3\n");
    assert_true(read_text(buffer_text(&text)));
    assert_near(cell("x", TABLE_MOST_ROWS - 1), 3, 0);
    buffer_add(&text, "1,2\n");
    assert_contains(complaint(buffer_text(&text), "x"), "limit");
    buffer_free(&text);
}

TEST(numbers_are_read_to_the_last_bit)
{
    const Seeds seeds = seeds_to_try(2000);
    for (uint64_t seed = seeds.first; seed < seeds.end; seed++) {
        Random random = {seed};
        const double value =
            random_between(&random, -1, 1) * pow(10, random_between(&random, -9, 9));
        const Line text = line_of(seed % 2 ? "%.*f" : "%.*E", (int)(seed % 19), value);
        assert_true(read_text(line_of("t\tx\n0.5\t%s", text.text).text));
        assert_near(cell("x", 0), strtod(text.text, NULL), 0);
    }
    table_free(&table);
}
