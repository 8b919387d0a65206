#include "engine/crossword/print/parts.h"

#include <string.h>

static const struct phrases english = {
    .titles = {"Möbius crossword", "Crossword"},
    .directions = {"Across", "Down", "Bent"},
    .flat_rule = "The grid is a strip with a half twist. A word that runs off the right edge comes "
                 "back on the left, at the tag with the same number and colour.",
    .strip_rule =
        "Each cell is printed on both faces of the paper. Down words follow their arrows.",
    .starts = "From row %d, column %d",
    .crosses = ", over the seam into row %d",
    .crosses_again = ", then row %d",
    .loops = ", and loops back to its start",
    .bends = ", turning at the arrows",
    .stop = ".",
    .steps =
        {
            "Print every page at the same scale, on one side. Cut out each piece with its grey "
            "tab.",
            "Join the pieces in order, face up: glue each tab under the left end of the next "
            "piece.",
            "Fold the long band backwards along the dashed line, so that the print is outside.",
            "Glue the halves together, leaving 2 cm open at the left end.",
            "Give the right end a half twist, tuck its tab into the open end, and glue it there.",
        },
    .piece = "Piece %d of %d",
    .glue_tab = "Glue under piece %d",
    .tuck_tab = "Twist, then tuck in",
};

static const struct phrases chinese = {
    .titles = {"莫比乌斯填字", "填字游戏"},
    .directions = {"横向", "纵向", "折线"},
    .flat_rule =
        "方格是一条扭转了半圈的纸带。词语从右边出去后，会从左边数字和颜色相同的标签处接着写。",
    .strip_rule = "每个格子在纸的两面各印一次。纵向的词顺着箭头读。",
    .starts = "从第 %d 行第 %d 列起",
    .crosses = "，越过接缝进入第 %d 行",
    .crosses_again = "，再进入第 %d 行",
    .loops = "，绕一整圈回到起点",
    .bends = "，在箭头处转弯",
    .stop = "。",
    .steps =
        {
            "各页按相同比例单面打印，把每一段连同灰色的粘贴边剪下。",
            "正面朝上，按顺序连接各段：把粘贴边粘在下一段左端的下面。",
            "沿虚线把长条向后对折，让印字的一面朝外。",
            "把两半粘在一起，左端留出 2 厘米不粘。",
            "把右端扭转半圈，将粘贴边插入左端的开口并粘牢。",
        },
    .piece = "第 %d 段，共 %d 段",
    .glue_tab = "粘在第 %d 段下面",
    .tuck_tab = "扭转后插入",
};

const struct phrases *phrases_for(const struct print_job *job)
{
    return job->language == PRINT_CHINESE ? &chinese : &english;
}

void phrase_append(struct buffer *text, const char *phrase, int first, int second)
{
    int number = first;
    for (const char *gap; (gap = strstr(phrase, "%d")); phrase = gap + 2, number = second)
        buffer_printf(text, "%.*s%d", (int)(gap - phrase), phrase, number);
    buffer_append_text(text, phrase);
}
