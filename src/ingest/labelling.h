// The labels that come from where a file lies: profdb.json and --layout.
#pragma once

#include "ingest/listing.h"

bool check_layout(const char *layout, Error *error);
// The labels of the runs in a directory: from the flags, else the nearest profdb.json that has
// each, else the layout. Fails if one of those cannot be read.
bool label_directory(Listing *listing, Directory *directory, const Labels *flags,
                     const char *layout, Labels *labels, Error *error);
