// Graphs as people save them.
#include <set>

#include "testing.hpp"

namespace synth::test {
namespace {

/// Its edges by name, in order, and then its vertices that have none: "a-b b-c d".
std::string outline(const Graph& graph) {
  std::set<std::string> edges;
  std::string alone;
  for (Cell a = 0; a < graph.size(); ++a) {
    if (graph.neighbours(a).empty()) alone += " " + graph.names()[a];
    for (const Cell b : graph.neighbours(a)) {
      if (graph.names()[a] < graph.names()[b]) edges.insert(graph.names()[a] + "-" + graph.names()[b]);
    }
  }
  std::string text;
  for (const std::string& edge : edges) text += edge + " ";
  return trimmed(trimmed(text) + alone);
}

}  // namespace

TEST_CASE("a triangle is a triangle in every dialect", "[readers]") {
  for (const char* text :
       {"source,target\na,b\nb,c\na,c\n", "From\tTo\na\tb\nb\tc\na\tc", "3 3\n0 1\n1 2\n0 2\n", "3 3\na b\nb c\na c\n",
        "// text\na b\nb c // x\na c\n", "0 1 {}\n1 2 {'weight': 3, 'c': 'x y'}\n0 2 {}\n",
        "a b 1.5\nb c 2\na c -1e3\n", "e f 1\nf p 2\np e 3\n",
        "\"New York\",\"Boston\"\n\"Boston\",\"Washington, DC\"\n\"Washington, DC\",\"New York\"\n",
        "New York\tBoston\nBoston\tWashington, DC\nWashington, DC\tNew York\n",
        "New York, Boston\nBoston, Rome\nRome, New York\n",
        "Id,Source,Target,Type\n7,a,b,Undirected\n8,b,c,Undirected\n9,a,c,Undirected\n", "3 3\n1 2 9\n2 3 9\n1 3 9\n",
        "p edge 3 3\nd 2 EUC\nv 1 1\nx MAXD 1\nn 1 5\ne 1 2\ne 2 3\ne 1 3\n", "Bw\n", ">>graph6<<Bw"}) {
    INFO(text);
    const GraphFile file = read_graph(text, "graph");
    CHECK((file.graph.size() == 3 && file.graph.edges().size() == 3));
    CHECK(file.warnings.empty());
  }
}

TEST_CASE("isolated vertices are kept", "[readers]") {
  CHECK(parse_graph("a b\nc\nb\n", "graph").size() == 3);
  CHECK(parse_graph("9 1\n2 3\n", "graph").size() == 9);
  const Graph petersen = parse_graph("IheA@GUAo\n", "graph");
  CHECK((petersen.size() == 10 && petersen.edges().size() == 15));
}

TEST_CASE("a paw is a paw in every plain notation", "[readers]") {
  for (const char* text :
       {"1 -- 2\n1 -- 3\n2 -- 3\n3 -- 4\n", "1->2;\n1 -> 3 [color=red];\n2 <-> 3\n3 → 4\n", "1-2\n1 - 3\n2–3\n3-4\n",
        "(1, 2),\n(1,3),\n(2, 3, {'w': 1, 'c': 2}),\n('3', '4')\n", "[1, 2]\n[1, 3]\n{2, 3}\n{3, 4}\n",
        "1: 2 3\n2: 3\n3: 4\n4:\n", "1: [2, 3],\n2: [1, 3],\n3: {1, 2, 4},\n4: [3]\n",
        ",source,target\n0,1,2\n1,1,3\n2,2,3\n3,3,4\n", ",0,1\n0,1,2\n1,1,3\n2,2,3\n3,3,4\n",
        "\tfrom\tto\n0\t1\t2\n1\t1\t3\n2\t2\t3\n3\t3\t4\n", "u v\n1 2\n1 3\n2 3\n3 4\n",
        "The paw, drawn on day 1\nsep=;\n\nWeight;Target;Source;\n0,5;1;2;\n;1;3;\nn/a;2;3;\n1;3;4;\n;;;\n",
        "% METIS\n4 4\n2 3\n1 3\n1 2 4\n3\n", ",1,2,3,4\n1,0,1,1,0\n2,1,0,1,0\n3,1,1,0,1\n4,0,0,1,0\n",
        "1\n2\n3\n4\n1 2 # first\n1 3\n2 3\n3 4\n", "1\t\t2\n\t1\t3\n2 3\n3 4\n"}) {
    INFO(text);
    CHECK(outline(parse_graph(text, "graph")) == "1-2 1-3 2-3 3-4");
  }
  CHECK(outline(parse_graph("0 1 0\n1 0 1\n0 1 0\n", "graph")) == "0-1 1-2");
  CHECK(outline(parse_graph("[0. 1. 0. 0.]\n[1. 0. 0. 1.]\n[0. 0. 0. 0.]\n[0. 1. 0. 0.]\n", "graph")) == "0-1 1-3 2");
  CHECK(outline(parse_graph("0e+00 1.0e+00 0e+00\n1.0e+00 0e+00 0e+00\n0e+00 0e+00 0e+00\n", "graph")) == "0-1 2");
  CHECK(outline(parse_graph("from,to\nR&amp;D,a: b\nSan Jose,\na: b,San Jose\n", "graph")) ==
        "R&amp;D-a: b San Jose-a: b");
  CHECK(outline(parse_graph("5 3\n2 3 5\n1\n1\n\n1\n", "graph")) == "1-2 1-3 1-5 4");
  CHECK(outline(parse_graph("O'Hara Jean-Luc\nJean-Luc GO:12\n\"a -- b\"\n", "graph")) ==
        "GO:12-Jean-Luc Jean-Luc-O'Hara a -- b");
  CHECK(outline(parse_graph("(0, 0)\t(0, 1)\n(0, 1)\t(1, 1)\n", "graph")) == "(0, 0)-(0, 1) (0, 1)-(1, 1)");
}

TEST_CASE("a file with two readings is refused, and the stated format chooses", "[readers]") {
  struct Case {
    const char* text;
    const char* format;
    const char* as_that;
    const char* as_edges;
  };
  for (const Case& one : {Case{"3 2\n1 2\n1 3\n", "counted", "1-2 1-3", "1-2 1-3 2-3"},
                          {"4 3\n0 1\n1 2\n2 3\n", "counted", "0-1 1-2 2-3", "0-1 1-2 2-3 3-4"},
                          {"5 5\n2 5\n1 3\n2 4\n3 5\n1 4\n", "metis", "1-2 1-5 2-3 3-4 4-5", "1-3 1-4 2-4 2-5 3-5"},
                          {"1 2 3\n2 3 4\n3 4 1\n", "adjacency", "1-2 1-3 2-3 2-4 3-4", "1-2 2-3 3-4"},
                          {"0 2 0\n2 0 7\n0 7 0\n", "matrix", "0-1 1-2", "0-2 0-7"},
                          {"0 1 0\n0 0 1\n0 0 0\n", "matrix", "0-1 1-2", "0-1"}}) {
    INFO(one.text);
    const std::string error = input_error([&] { parse_graph(one.text, "graph"); });
    CHECK((has(error, "graph:1: ") && has(error, one.format) && has(error, "edges") && has(error, "--graph-format")));
    CHECK(outline(read_graph(one.text, "graph", graph_format_named(one.format)).graph) == one.as_that);
    CHECK(outline(read_graph(one.text, "graph", GraphFormat::kEdges).graph) == one.as_edges);
  }
  const Scratch scratch;
  const std::string file = scratch.write("g", "3 2\n1 2\n1 3\n");
  CHECK(synth("imo2018 --max --graph", {file}).code == 2);
  CHECK(synth("imo2018 --max --json --graph-format edges --graph", {file}).json()["value"] == 1);
  CHECK(synth("imo2018 --k 2 --red 2 --red 3 --graph-format counted --graph", {file}).code == 0);
  CHECK(has(synth("imo2018 --max --graph-format dot --graph", {file}).err, "edges|counted"));
  CHECK(synth("imo2018 --max --graph-format edges --board 2").code == 2);
}

TEST_CASE("a line of another kind does not pass as names", "[readers]") {
  for (const auto& [text, line] : {std::pair("My graph\n1 2\n2 3\n", 1),
                                   {"Petersen\na b\nb c\n", 1},
                                   {"person,friend\nann,bob\nbob,cy\n", 1},
                                   {"node1,node2\na,b\nb,c\n", 1},
                                   {"source target\nsource a\na target\n", 1},
                                   {"1,2\n2,3\n\nsource,target\n3,4\n", 2},
                                   {"1 2\n\nfrom,to\n2,3\n", 1},
                                   {"source,target,weight\na,b,1\nsource,target,weight\n", 3},
                                   {"source,target,weight\na,b,1\nTotal,,1\n", 3},
                                   {"source target\n1 a b\n2 b c\n", 2},
                                   {"Nodes: 3\n1: 2\n2: 3\n", 1},
                                   {"1: 5 6\n2: 6 7\n", 1},
                                   {"1:2,3\n2:3,4\n", 1},
                                   {"1 -> 2 3\n", 1},
                                   {"a -- b -- c\n", 1},
                                   {"a-b\nb-c\n", 1},
                                   {"a b\nb|c\n", 2},
                                   {"edge(1,2).\n", 1},
                                   {"edge 1 2\nedge 2 3\n", 1},
                                   {"1. 7 8\n2. 8 9\n", 1},
                                   {"0,5,6\n1,6,7\n2,7,5\n", 1},
                                   {"1 2, 2 3\n", 1},
                                   {"from=a to=b\n", 1},
                                   {"```\na b\n```\n", 1},
                                   {"011\n101\n110\n", 1},
                                   {"1,2\n2.0,3\n", 2},
                                   {"10,2\n1.0E+01,3\n", 2},
                                   {"1,2\n2,NaN\n", 2},
                                   {",source,target\n0,a,b\n1,,\n", 3},
                                   {"ann bob\nbob cy\nAnn cy\n", 3},
                                   {"a b\nb c # d\u2028c d\n", 2}}) {
    INFO(text);
    CHECK(has(input_error([file = text] { parse_graph(file, "graph"); }), "graph:" + std::to_string(line) + ": "));
  }
}

TEST_CASE("DIMACS may count each edge from both ends", "[readers]") {
  const GraphFile file = read_graph("p edge 4 6\ne 1 2\ne 2 3\ne 3 4\n", "graph");
  CHECK((outline(file.graph) == "1-2 2-3 3-4" && file.warnings.size() == 1));
}

TEST_CASE("a file that is cut short, ambiguous or in another format is refused by name", "[readers]") {
  for (const auto& [text, cause] : {std::pair("p edge 10 15\ne 1 2\ne 2 3\n", "declares 15 edges, and has 2"),
                                    {"<?xml version=\"1.0\"?>\n<graphml>", "GraphML"},
                                    {"Creator \"x\"\ngraph\n[\n node [\n id 1\n ]\n]", "GML"},
                                    {"%%MatrixMarket matrix\n2 2 1\n1 2\n", "MatrixMarket"},
                                    {"(;FF[4]GM[11])", "SGF"},
                                    {"Bw\nBo\n", "2 graphs"},
                                    {"0 1 2\n1 2\n", "list of neighbours"},
                                    {"a b\t1\nb c\t2\n", "one separator"},
                                    {"3\n0 1\n1 2\n", "count or a vertex"}}) {
    INFO(text);
    CHECK(has(input_error([file = text] { read_graph(file, "graph"); }), cause));
  }
}

}  // namespace synth::test
