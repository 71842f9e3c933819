#include "cli/importing.hpp"

#include "fuzz/workbook.hpp"

#ifdef SPAWNWELL_HAS_WORKBOOKS

namespace spawnwell::test {

namespace {

// A sheet whose one row has this cell under that heading. Style 1 has the number format.
std::string sheet_with(const std::string& heading, const std::string& cell, const std::string& format = "General") {
    return workbook_of(
        "<sheetData><row><c t='s'><v>0</v></c><c t='s'><v>1</v></c><c t='inlineStr'><is><t>" + heading +
            "</t></is></c></row><row r='4'><c><v>1</v></c><c t='s'><v>2</v></c>" + cell + "</row></sheetData>",
        "<si><t>wave</t></si><si><r><t>ene</t></r><r><t>my</t></r><rPh><t>x</t></rPh></si><si><t>A</t></si>",
        "<numFmts><numFmt numFmtId='164' formatCode='" + format +
            "'/></numFmts>"
            "<cellXfs><xf/><xf numFmtId='164'/><xf numFmtId='20'/></cellXfs>");
}

} // namespace

TEST_CASE("A workbook's cell means what it shows") {
    const auto [cell, format, delay] = GENERATE(table<std::string, std::string, std::string>({
        {"<c s='1'><v>1.125</v></c>", "General", "1.125"},
        {"<c s='1'><f>0.1+0.2</f><v>0.30000000000000004</v></c>", "0.0\" s\"", "0.3"},
        {"<c s='1'><v>1.0416666666666667E-3</v></c>", "m:ss", "90"},
        {"<c s='2'><v>0.0625</v></c>", "", "90"},
        {"<c s='1'><v>0.0625</v></c>", "[mm]:ss", "5400"},
        {"<c s='1'><v>1.7361111111111111E-5</v></c>", "[Red]mm:ss.0", "1.5"},
        {"<c t='str'><f>A1</f><v>2..3</v></c>", "", "[2,3]"},
    }));
    CHECK(imported(sheet_with("delay", cell, format), "", {"t.xlsx"}) ==
          "[{'spawners':[{'prefab':'A','delay':" + delay + ",'count':1}]}]");
}

TEST_CASE("A workbook's cell that has no number is named") {
    const std::string cell =
        GENERATE("<c t='e'><f>1/0</f><v>#DIV/0!</v></c>", "<c><f>1+1</f><v/></c>", "<c s='1'><v>46058</v></c>");
    CHECK(imported(sheet_with("count", cell, "d-mmm"), "", {"t.xlsx"}) == "bad-value 4:3");
}

TEST_CASE("A merged cell counts on each of its rows") {
    const auto text = [](const char* words) { return fmt::format("<c t='str'><v>{}</v></c>", words); };
    const std::string rows = fmt::format("<row>{}{}{}</row><row>{}{}{}</row><row><c/>{}</row>", text("wave"),
                                         text("enemy"), text("count"), text("1"), text("A"), text("4"), text("B"));
    CHECK(imported(workbook_of("<sheetData>" + rows + "</sheetData><mergeCells><mergeCell ref='C2:C3'/></mergeCells>"),
                   "", {"t.xlsx"}) == "[{'spawners':[{'prefab':'A','count':4},{'prefab':'B','count':4}]}]");
}

TEST_CASE("A small workbook that unpacks to too much is refused") {
    CHECK(imported(workbook_of("", "", "", 65U << 20U), "", {"t.xlsx"}) == "over-limit 1:1");
    CHECK(imported(workbook_of("", "", "", 3), "", {"t.xlsx"}) == "unreadable 1:1");
    std::string rows;
    for (int row = 0; row < 1100; ++row)
        rows += "<row><c t='s'><v>0</v></c></row>";
    CHECK(
        imported(workbook_of("<sheetData>" + rows + "</sheetData>", "<si><t>" + std::string(65'536, 'a') + "</t></si>"),
                 "", {"t.xlsx"}) == "over-limit 1:1");
    CHECK(imported("wave,enemy\n1,A", "", {"t.xlsx"}) == "unreadable 1:1");
}

TEST_CASE_METHOD(Workplace, "A workbook that LibreOffice Calc has saved becomes a campaign") {
    write("campaign.xlsx", read_file(root / "tests/cli/exchange/campaign.xlsx"));
    CHECK_CONTAINS(call("import campaign.xlsx level.json").err, "Name one of \"Waves\", \"Enemies\" with --sheet.");
    REQUIRE(call("import campaign.xlsx 'levels/{Stage}.json' --sheet Waves --column 'HP %=scale.stats.hp' --column "
                 "'Total HP='")
                .status == 0);
    REQUIRE(call("import campaign.xlsx levels --sheet Enemies --prefabs").status == 0);
    CHECK(call("check levels --strict").status == 0);
    // The sheet's own sums of its column "Total HP".
    const auto chapters = ask("balance levels --runs 1")["chapters"];
    CHECK(chapters[0]["totals"]["hp"] == 930);
    CHECK(chapters[1]["totals"]["hp"] == 2790);
    CHECK(ask("import levels")["written"] == false);
}

} // namespace spawnwell::test

#endif
