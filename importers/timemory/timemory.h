// What the parts of the timemory importer share.
#pragma once

#include "importers/importer.h"
#include "importers/json.h"

// What is known about a result file from outside it.
typedef struct {
    int64_t gpu;         // from its name
    int64_t rank;        // from its name, with --ranks
    bool tags_are_ranks; // from the run's settings: a lone "|3" is a rank and not a thread
} FileHints;

// The object under the document's one member, if that is named as timemory and its forks name it.
const cJSON *timemory_root(const cJSON *document);
bool is_timemory_root_name(Slice name);
// The number that ends a file's name before its extensions: "1234" of wall-1234.tree.json.
Slice timemory_suffix(const char *name);

// Reads every metric under the root into `calls`.
bool read_timemory_results(Arena *arena, const Json *json, FileHints hints, Calls *calls,
                           Error *error);

// Reads a metadata file's useful part into `context`, and leaves only that part to be kept.
bool read_timemory_metadata(File *file, Run *context);
// Labels a run from the words of a command line.
void timemory_take_command(Run *run, const cJSON *words);

// One node as the file has it, before it is split by column and linked to its parent.
typedef struct {
    const char *label;
    Slice tag; // "|0|3": whose node it is
    int64_t depth, laps, thread;
    const cJSON *data, *stats;
    const char *hash, *rolling_hash;
} RawNode;
typedef LIST(RawNode) RawNodes;

// Reads the `graph` of one rank of the flat layout.
bool read_flat_nodes(Arena *arena, const cJSON *graph, RawNodes *nodes, Error *error);
// Reads a list of items of the tree layout, with everything below them.
bool read_tree_nodes(Arena *arena, const cJSON *items, RawNodes *nodes, Error *error);

// Sets the position, parent, path and self values of one tree's nodes, given in pre-order. `paths`
// shares equal paths among trees.
typedef struct {
    Index index;
    size_t bytes;
} Paths;
bool link_call_tree(Arena *arena, CallNode *nodes, const RawNodes *raw, bool additive, Paths *paths,
                    Error *error);

// A node of the flat layout as validate-timemory-json.py sees it.
typedef struct {
    const char *text; // the prefix after its marker: the indent and the label
    int64_t laps, depth;
} ListedNode;
typedef LIST(ListedNode) ListedNodes;

// Lists timemory.<metric>.ranks[0].graph, and fails wherever that script would.
bool list_timemory_nodes(Arena *arena, Stream stream, const char *metric, ListedNodes *nodes,
                         Error *error);
