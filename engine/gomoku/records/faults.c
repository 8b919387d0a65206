#include "engine/gomoku/records/faults.h"

void record_add_facts(struct error *err, struct record_fault fault)
{
    error_add_fact(err, "cause", fault.cause);
    if (fault.move)
        error_add_number(err, "move", fault.move);
    if (fault.line)
        error_add_number(err, "line", fault.line);
    if (fault.text)
        error_add_fact(err, "text", fault.text);
    if (fault.foul)
        error_add_fact(err, "foul", fault.foul);
}
