#include "server/games/life/cells/library.h"

#include "engine/base/buffer.h"
#include "engine/base/text.h"

const struct classic library[] = {
    {"block", "Block", "方块", CLASSIC_STILL, 1, 0, "2o$2o!"},
    {"beehive", "Beehive", "蜂巢", CLASSIC_STILL, 1, 0, "b2o$o2bo$b2o!"},
    {"loaf", "Loaf", "面包", CLASSIC_STILL, 1, 0, "b2o$o2bo$bobo$2bo!"},
    {"boat", "Boat", "小船", CLASSIC_STILL, 1, 0, "2o$obo$bo!"},
    {"ship", "Ship", "大船", CLASSIC_STILL, 1, 0, "2o$obo$b2o!"},
    {"tub", "Tub", "浴盆", CLASSIC_STILL, 1, 0, "bo$obo$bo!"},
    {"pond", "Pond", "池塘", CLASSIC_STILL, 1, 0, "b2o$o2bo$o2bo$b2o!"},
    {"snake", "Snake", "蛇", CLASSIC_STILL, 1, 0, "2obo$ob2o!"},
    {"aircraft-carrier", "Aircraft carrier", "航空母舰", CLASSIC_STILL, 1, 0, "2o$o2bo$2b2o!"},
    {"eater", "Eater 1", "吞噬者", CLASSIC_STILL, 1, 0, "2o$obo$2bo$2b2o!"},
    {"blinker", "Blinker", "信号灯", CLASSIC_OSCILLATOR, 2, 0, "3o!"},
    {"toad", "Toad", "蟾蜍", CLASSIC_OSCILLATOR, 2, 0, "b3o$3o!"},
    {"beacon", "Beacon", "灯塔", CLASSIC_OSCILLATOR, 2, 0, "2o$2o$2b2o$2b2o!"},
    {"clock", "Clock", "时钟", CLASSIC_OSCILLATOR, 2, 0, "2bo$obo$bobo$bo!"},
    {"pulsar", "Pulsar", "脉冲星", CLASSIC_OSCILLATOR, 3, 0,
     "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$"
     "2b3o3b3o!"},
    {"mold", "Mold", "霉菌", CLASSIC_OSCILLATOR, 4, 0, "3b2o$2bo2bo$o2bobo$4bo$ob2o$bo!"},
    {"octagon", "Octagon 2", "八边形", CLASSIC_OSCILLATOR, 5, 0,
     "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!"},
    {"fumarole", "Fumarole", "喷气孔", CLASSIC_OSCILLATOR, 5, 0,
     "3b2o$bo4bo$bo4bo$bo4bo$2bo2bo$obo2bobo$2o4b2o!"},
    {"unix", "Unix", "Unix", CLASSIC_OSCILLATOR, 6, 0, "b2o$b2o2$bo$obo$o2bo2b2o$4bob2o$2b2o!"},
    {"figure-eight", "Figure eight", "八字形", CLASSIC_OSCILLATOR, 8, 0,
     "3o$3o$3o$3b3o$3b3o$3b3o!"},
    {"galaxy", "Kok's galaxy", "科克星系", CLASSIC_OSCILLATOR, 8, 0,
     "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!"},
    {"tumbler", "Tumbler", "不倒翁", CLASSIC_OSCILLATOR, 14, 0,
     "bo5bo$obo3bobo$o2bobo2bo$2bo3bo$2b2ob2o!"},
    {"pentadecathlon", "Pentadecathlon", "十五项全能", CLASSIC_OSCILLATOR, 15, 0,
     "2bo4bo$2ob4ob2o$2bo4bo!"},
    {"queen-bee-shuttle", "Queen bee shuttle", "蜂后穿梭机", CLASSIC_OSCILLATOR, 30, 0,
     "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!"},
    {"twin-bees-shuttle", "Twin bees shuttle", "双蜂穿梭机", CLASSIC_OSCILLATOR, 46, 0,
     "17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!"},
    {"glider", "Glider", "滑翔机", CLASSIC_SPACESHIP, 4, 1, "bo$2bo$3o!"},
    {"lwss", "Lightweight spaceship", "轻型飞船", CLASSIC_SPACESHIP, 4, 2, "bo2bo$o$o3bo$4o!"},
    {"mwss", "Middleweight spaceship", "中型飞船", CLASSIC_SPACESHIP, 4, 2, "3bo$bo3bo$o$o4bo$5o!"},
    {"hwss", "Heavyweight spaceship", "重型飞船", CLASSIC_SPACESHIP, 4, 2, "3b2o$bo4bo$o$o5bo$6o!"},
    {"loafer", "Loafer", "懒汉", CLASSIC_SPACESHIP, 7, 1,
     "b2o2bob2o$o2bo2b2o$bobo$2bo$8bo$6b3o$5bo$6bo$7b2o!"},
    {"copperhead", "Copperhead", "铜头蛇", CLASSIC_SPACESHIP, 10, 1,
     "b2o2b2o$3b2o$3b2o$obo2bobo$o6bo2$o6bo$b2o2b2o$2b4o2$3b2o$3b2o!"},
    {"weekender", "Weekender", "周末旅行者", CLASSIC_SPACESHIP, 7, 2,
     "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!"},
    {"schick-engine", "Schick engine", "希克引擎", CLASSIC_SPACESHIP, 12, 6,
     "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!"},
    {"canada-goose", "Canada goose", "加拿大雁", CLASSIC_SPACESHIP, 4, 1,
     "3o$o9b2o$bo6b3obo$3b2o2b2o$4bo$8bo$4b2o3bo$3bobob2o$3bobo2bob2o$2bo4b2o$2b2o$2b2o!"},
    {"gosper-glider-gun", "Gosper glider gun", "高斯帕滑翔机枪", CLASSIC_GUN, 30, 0,
     "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3"
     "bo$12b2o!"},
    {"simkin-glider-gun", "Simkin glider gun", "西姆金滑翔机枪", CLASSIC_GUN, 120, 0,
     "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b3o"
     "$23bo!"},
    {"r-pentomino", "R-pentomino", "R 五格骨牌", CLASSIC_METHUSELAH, 1103, 0, "b2o$2o$bo!"},
    {"acorn", "Acorn", "橡果", CLASSIC_METHUSELAH, 5206, 0, "bo$3bo$2o2b3o!"},
    {"diehard", "Diehard", "顽抗者", CLASSIC_METHUSELAH, 130, 0, "6bo$2o$bo3b3o!"},
    {"b-heptomino", "B-heptomino", "B 七格骨牌", CLASSIC_METHUSELAH, 148, 0, "ob2o$3o$bo!"},
    {"pi-heptomino", "Pi-heptomino", "π 七格骨牌", CLASSIC_METHUSELAH, 173, 0, "3o$obo$obo!"},
    {"herschel", "Herschel", "赫歇尔", CLASSIC_METHUSELAH, 128, 0, "o$3o$obo$2bo!"},
    {"thunderbird", "Thunderbird", "雷鸟", CLASSIC_METHUSELAH, 243, 0, "3o2$bo$bo$bo!"},
    {"century", "Century", "世纪", CLASSIC_METHUSELAH, 103, 0, "2b2o$3o$bo!"},
    {"rabbits", "Rabbits", "兔子", CLASSIC_METHUSELAH, 17331, 0, "o3b3o$3o2bo$bo!"},
    {"block-layer", "Block-laying switch engine", "铺方块的转辙机", CLASSIC_GROWTH, 288, 32,
     "6bo$4bob2o$4bobo$4bo$2bo$obo!"},
    {"one-line-growth", "Infinite growth from one line", "单行无限增长", CLASSIC_GROWTH, 288, 64,
     "8ob5o3b3o6b7ob5o!"},
    {"wireworld-clock", "WireWorld clock", "线世界时钟", CLASSIC_OSCILLATOR, 10, 0,
     ".BA2C$C4.C$.4C!", "WireWorld"},
    {"wireworld-diodes", "Two diodes", "两个二极管", CLASSIC_MACHINE, 10, 0,
     "11.2C$6.6C.6C$.BA2C.C4.2C$C4.C$.4C.C4.2C$6.5C.7C$11.2C!", "WireWorld"},
    {"langtons-ant", "Langton's ant", "兰顿蚂蚁", CLASSIC_GROWTH, 104, 12, "B!", "Langtons-Ant"},
    {"brain-ship", "Brian's Brain ship", "大脑飞船", CLASSIC_SPACESHIP, 1, 1, "2A$2B!", "/2/3"},
    {"bug", "Bug", "虫", CLASSIC_SPACESHIP, 6, 5,
     "2b6o$2b6o$b8o$b8o$10o$3o4b3o$3o4b3o$3o4b3o$b2o4b2o$2b2o2b2o$3b4o!",
     "R5,C0,M1,S34..58,B34..45,NM"},
    {"quadlife-toad", "Toad of two colours", "双色蟾蜍", CLASSIC_MACHINE, 2, 0, ".3A$3C!",
     "QuadLife"},
    {"shuttle-with-trail", "Queen bee with its trail", "带轨迹的蜂后", CLASSIC_MACHINE, 30, 0,
     "9.A$7.A.A$6.A.A$2C3.A2.A11.2C$2C4.A.A11.2C$7.A.A$9.A!", "LifeHistory"},
    {0},
};

const struct classic *library_find(const char *id)
{
    const struct classic *classic = library;
    while (classic->id && !text_equal(classic->id, id))
        classic++;
    return classic->id ? classic : NULL;
}

static const char *library_rule(const struct classic *classic)
{
    return classic->rule ? classic->rule : "B3/S23";
}

json_t *library_to_json(void)
{
    static const char *const kinds[] = {"still",      "oscillator", "spaceship", "gun",
                                        "methuselah", "growth",     "machine"};
    json_t *items = json_array();
    for (const struct classic *each = library; each->id; each++) {
        json_t *item = json_pack("{s:s, s:s, s:s, s:s, s:s, s:s}", "id", each->id, "name",
                                 each->name, "name_zh", each->chinese_name, "kind",
                                 kinds[each->kind], "rule", library_rule(each), "rle", each->rle);
        json_object_set_new(item, each->kind == CLASSIC_METHUSELAH ? "lifespan" : "period",
                            json_integer(each->period));
        if (each->kind == CLASSIC_SPACESHIP)
            json_object_set_new(item, "distance", json_integer(each->distance));
        json_array_append_new(items, item);
    }
    return items;
}

char *library_file(const struct classic *classic)
{
    struct buffer file = {0};
    buffer_printf(&file, "x = 0, y = 0, rule = %s\n%s", library_rule(classic), classic->rle);
    return file.data;
}
