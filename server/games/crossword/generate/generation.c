#include "server/games/crossword/generate/generation.h"

#include "server/games/crossword/generate/order.h"

json_t *work_generate(const json_t *args, const struct budget *budget,
                      struct crossword_progress *progress, struct error *err)
{
    struct order order = {budget};
    struct crossword puzzle = {0};
    bool is_read = order_from_json(&order, args, err);
    order.request.progress = progress;
    json_t *result = is_read && order_generate(&order, budget, &puzzle, err)
                         ? order_result(&order, &puzzle)
                         : NULL;
    crossword_free(&puzzle);
    order_free(&order);
    return result;
}
