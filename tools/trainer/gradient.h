/* Runs the network in floats on a sample and finds how each weight should change. */
#pragma once

#include "tools/trainer/model.h"
#include "tools/trainer/samples.h"

/* Sums over samples. The losses are divergences from the targets, in nats. */
struct losses {
    double value, policy, first_look, fall, rise;
    int samples, policies, best_first, second_looks;
};

/* Both arrays are by colour. Adds to `losses`, and to `gradients` unless that is NULL. */
void gradient_add(const struct role_weights weights[2], const struct sample *sample,
                  struct role_weights gradients[2], struct losses *losses);
