// Graphs as people save them.
#include "testing.hpp"

namespace synth::test {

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

TEST_CASE("a first line that could be an edge is one, with a warning", "[readers]") {
  for (const char* text : {"3 2\n1 2\n1 3\n", "source target\nsource a\na target\n", "My graph\n1 2\n2 3\n",
                           "p edge 4 6\ne 1 2\ne 2 3\ne 3 4\n"}) {
    INFO(text);
    const GraphFile file = read_graph(text, "graph");
    CHECK((file.graph.edges().size() == 3 && file.warnings.size() == 1));
  }
  const Scratch scratch;
  const Ran ran = synth("imo2018 --max --json --graph", {scratch.write("g", "3 2\n1 2\n1 3\n")});
  CHECK((ran.json()["value"] == 1 && ran.json()["warnings"].size() == 1 && has(ran.err, "g:1:")));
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
