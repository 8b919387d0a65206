/* A setter types one or two Chinese words into a pattern or an empty grid, and asks for the rest.
 */
#include "engine/crossword/generate/around.h"
#include "engine/crossword/words/spelling.h"
#include "tests/bench/crossword_setting/bench.h"

#include <stdio.h>
#include <string.h>

/* Model-written, as a class's topics, without a look at the built-in list. */
static const char *const own_words[] = {
    "熊猫",     "春节",     "长城",     "月饼",     "饺子",     "北京",     "黄河",     "孔子",
    "书法",     "茶叶",     "足球",     "地铁",     "手机",     "恐龙",     "火星",     "钢琴",
    "蝴蝶",     "西瓜",     "医院",     "彩虹",     "细胞",     "地震",     "唐诗",     "丝绸",
    "龙舟",     "灯笼",     "故宫",     "分数",     "氧气",     "友谊",     "中秋节",   "孙悟空",
    "图书馆",   "太阳系",   "红楼梦",   "指南针",   "兵马俑",   "运动会",   "长颈鹿",   "向日葵",
    "光合作用", "人工智能", "生日快乐", "丝绸之路", "画蛇添足", "万里长城", "保护环境", "三国演义",
    "守株待兔", "新年快乐",
};

static bool touches_letters(const struct crossword *grid, int cell)
{
    const int around[] = {cell, strip_left(grid->strip, cell), strip_right(grid->strip, cell),
                          strip_up(grid->strip, cell), strip_down(grid->strip, cell)};
    for (size_t i = 0; i < COUNT_OF(around); i++)
        if (around[i] != STRIP_NOWHERE && crossword_is_filled(grid->cells[around[i]]))
            return true;
    return false;
}

/* At random, clear of other letters: into an entry of its length, or anywhere in an empty grid. */
static void type_word(struct crossword *grid, const char *text, bool is_empty,
                      struct random *random)
{
    struct spelling word;
    spelling_read(text, strlen(text), false, &word);
    for (int tries = 0;; tries++) {
        const struct crossword_entry *entry =
            &grid->entries[random_below(random, (uint32_t)grid->entry_count)];
        bool fits = entry->count == word.length ||
                    ((is_empty || tries > 1000) && entry->count > word.length);
        int start =
            fits ? (int)random_below(random, (uint32_t)(entry->count - word.length + 1)) : 0;
        for (int i = 0; fits && i < word.length; i++)
            fits = !touches_letters(grid, entry->cells[start + i]);
        for (int i = 0; fits && i < word.length; i++)
            grid->cells[entry->cells[start + i]] = word.letters[i];
        if (fits)
            return;
    }
}

static void start_grid(struct crossword *grid, bool is_empty, int run)
{
    char seed[16];
    struct error err;
    snprintf(seed, sizeof seed, "%d", run);
    grid->strip = (struct strip){17, 7};
    if (!is_empty &&
        !crossword_generate(&(struct crossword_request){grid->strip, seed, {CROSSWORD_CHINESE}},
                            NULL, grid, &err))
        abort();
    for (int cell = 0; cell < strip_cells(grid->strip); cell++)
        grid->cells[cell] = grid->cells[cell] == CROSSWORD_BLOCK ? CROSSWORD_BLOCK : CROSSWORD_OPEN;
    crossword_free(grid);
    crossword_complete_entries(grid);
}

static void measure(bool is_empty, int words, int runs)
{
    struct timings timings = {0};
    int filled = 0, twisted = 0;
    for (int run = 0; run < runs; run++) {
        struct random random = random_from_seed((uint64_t)run);
        struct word_sources sources = {CROSSWORD_CHINESE};
        struct vocabulary bank = {0};
        struct crossword grid = {0};
        size_t pick = (size_t)run % COUNT_OF(own_words),
               other = (pick + 1 + random_below(&random, COUNT_OF(own_words) - 1)) %
                       COUNT_OF(own_words);
        start_grid(&grid, is_empty, run);
        for (int i = 0; i < words; i++)
            type_word(&grid, own_words[i ? other : pick], is_empty, &random);
        struct crossword before = grid;
        double start_ms = cpu_ms();
        bank_gather(&sources, &bank);
        fill_admit_given_words(&grid, &bank);
        bool is_twisted,
            made = crossword_fill_around(
                       &grid, &sources, &bank,
                       &(struct fill_options){true, 3000, .seed = (uint64_t)run}) == FILL_DONE;
        timings.times_ms[timings.count++] = cpu_ms() - start_ms;
        for (int cell = 0; cell < strip_cells(grid.strip); cell++)
            made &=
                !crossword_is_filled(before.cells[cell]) || before.cells[cell] == grid.cells[cell];
        if (made && is_valid(&grid, &is_twisted))
            filled++, twisted += is_twisted;
        else
            fprintf(stderr, "no fill round %s %s\n", own_words[pick],
                    words > 1 ? own_words[other] : "");
        crossword_free(&grid);
        vocabulary_free(&bank);
    }
    printf("| %s | %d | %d of %d | %d ", is_empty ? "Empty" : "A pattern", words, filled, runs,
           twisted);
    print_timings(&timings);
}

void bench_autofill(int runs)
{
    puts("| Grid | Own words | Filled | Twisted | Median ms | Slowest ms |\n| --- | --: | --: | "
         "--: | --: | --: |");
    for (int i = 0; i < 4; i++)
        measure(i / 2, 1 + i % 2, runs);
}
