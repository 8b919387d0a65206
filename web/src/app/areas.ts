import { crossword } from "../crossword";
import { gomoku } from "../gomoku";
import { life } from "../life";
import "../crossword/errors";
import "../gomoku/errors";
import "../i18n/errors";
import "../life/errors";
import type { Area } from "./area";

export const areas: Area[] = [life, gomoku, crossword];
