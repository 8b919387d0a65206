import type { World } from "../types";
import type { PageModel } from "./model";

export interface PartProps {
  model: PageModel;
  world: World;
}
