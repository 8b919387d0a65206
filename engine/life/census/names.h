/* What people call the objects of Conway's Life. */
#pragma once

struct object_name {
    const char *apgcode; /* NULL ends the table. One that ends in _ stands for all that begin so */
    const char *english, *chinese;
};

extern const struct object_name object_names[];

/* NULL if it has none. */
const struct object_name *object_name_find(const char *apgcode);
