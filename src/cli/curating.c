#include "cli/curating.h"

bool begin_curating(Call *call, StoreMode mode, Writer *writer) {
    if (!open_database(call, &call->store, database_path(call), mode))
        return false;
    writer_begin(writer, &call->store);
    return store_ok(&call->store) || writer_commit(writer);
}

int64_t count_mixtures(Call *call) {
    return store_integer(&call->store, SQL_COUNT_MIXED_DIMENSIONS, NULL);
}

bool check_no_new_mixture(Call *call, int64_t before) {
    return count_mixtures(call) <= before ||
           FAIL(&call->error, "that would join values whose units differ in dimension, such as "
                              "time and bytes, in one series");
}

bool decide(Call *call, const Decision *decision, bool removes) {
    if (!removes)
        add_decision(&call->store, decision);
    else if (!remove_decision(&call->store, decision))
        FAIL(&call->error,
             "there is no such decision about '%s': 'profdb define list' shows them, with their "
             "suite and machine",
             decision->subject);
    return !failed(&call->error);
}
