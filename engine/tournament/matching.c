/* The primal-dual method. Each stage grows alternating trees from all the unmatched vertices, over
 * edges with no slack, until two trees touch. Between steps the duals move just far enough to allow
 * the next one.
 *
 * A node is a vertex or a blossom: an odd ring of nodes that stands for one vertex. Weights count
 * double, which keeps every dual whole. */
#include "engine/tournament/matching.h"

#include "engine/base/alloc.h"

#include <stdbool.h>

enum { NO_NODE = -1 };

enum tree_label { IN_NO_TREE, OUTER, INNER };

struct vertex_edge {
    int from, to;
};

struct matching_node {
    int64_t dual;
    int parent;              /* the blossom whose ring it is in */
    int next;                /* in that ring, */
    struct vertex_edge link; /* and the edge that leads there */
    int base;                /* the one vertex that is not matched within it; NO_NODE if unused */
    int first;               /* of a blossom: the node of its ring that holds the base */

    /* Of a node that has no parent. */
    enum tree_label label;
    struct vertex_edge entry; /* into an inner node, from the outer one above it */
    bool is_marked;

    /* Of a vertex. */
    int top;     /* the largest node that holds it */
    int nearest; /* the outer vertex to which it has the least slack */
};

struct matcher {
    int count, node_count;
    const int64_t *weights;
    int *mates;
    struct matching_node *nodes;
    int *ring; /* scratch */
};

static struct matching_node *top_of(const struct matcher *m, int vertex)
{
    return &m->nodes[m->nodes[vertex].top];
}

static bool is_top(const struct matcher *m, int node)
{
    return m->nodes[node].base != NO_NODE && m->nodes[node].parent == NO_NODE;
}

/* For vertices of different nodes. */
static int64_t slack(const struct matcher *m, int a, int b)
{
    return m->nodes[a].dual + m->nodes[b].dual - 2 * m->weights[a * m->count + b];
}

static void offer_nearest(struct matcher *m, int vertex, int outer)
{
    struct matching_node *node = &m->nodes[vertex];
    if (m->weights[vertex * m->count + outer] && node->top != m->nodes[outer].top &&
        (node->nearest == NO_NODE || slack(m, vertex, outer) < slack(m, vertex, node->nearest)))
        node->nearest = outer;
}

/* All outer duals move together, so a vertex's nearest changes only when another becomes outer. */
static void announce_outer(struct matcher *m, int node)
{
    if (node < m->count) {
        for (int vertex = 0; vertex < m->count; vertex++)
            offer_nearest(m, vertex, node);
        return;
    }
    int child = m->nodes[node].first;
    do
        announce_outer(m, child);
    while ((child = m->nodes[child].next) != m->nodes[node].first);
}

/* Or when a new blossom has taken in both. */
static int find_nearest(struct matcher *m, int vertex)
{
    struct matching_node *node = &m->nodes[vertex];
    if (node->nearest == NO_NODE || m->nodes[node->nearest].top != node->top)
        return node->nearest;
    node->nearest = NO_NODE;
    for (int other = 0; other < m->count; other++)
        if (top_of(m, other)->label == OUTER)
            offer_nearest(m, vertex, other);
    return node->nearest;
}

static void set_top(struct matcher *m, int node, int top)
{
    if (node < m->count) {
        m->nodes[node].top = top;
        return;
    }
    int child = m->nodes[node].first;
    do
        set_top(m, child, top);
    while ((child = m->nodes[child].next) != m->nodes[node].first);
}

static int child_holding(const struct matcher *m, int blossom, int vertex)
{
    int child = vertex;
    while (m->nodes[child].parent != blossom)
        child = m->nodes[child].parent;
    return child;
}

/* Matches all the vertices of `node` but `vertex` among themselves. */
static void rebase(struct matcher *m, int node, int vertex)
{
    if (m->nodes[node].base == vertex)
        return;
    int first = child_holding(m, node, vertex);
    rebase(m, first, vertex);
    for (int child = m->nodes[first].next; child != first;) {
        struct vertex_edge link = m->nodes[child].link;
        int partner = m->nodes[child].next;
        rebase(m, child, link.from);
        rebase(m, partner, link.to);
        m->mates[link.from] = link.to;
        m->mates[link.to] = link.from;
        child = m->nodes[partner].next;
    }
    m->nodes[node].first = first;
    m->nodes[node].base = vertex;
}

/* Matches the outer vertex `edge.from` along `edge`, and flips the path from there to its root. */
static void augment(struct matcher *m, struct vertex_edge edge)
{
    for (;;) {
        int above = m->mates[top_of(m, edge.from)->base];
        rebase(m, m->nodes[edge.from].top, edge.from);
        m->mates[edge.from] = edge.to;
        if (above == UNMATCHED)
            return;
        edge = top_of(m, above)->entry;
        rebase(m, m->nodes[above].top, edge.to);
        m->mates[edge.to] = edge.from;
    }
}

/* From a node of a tree towards its root, where `to` is UNMATCHED. */
static struct vertex_edge edge_up(const struct matcher *m, int node)
{
    const struct matching_node *at = &m->nodes[node];
    return at->label == INNER ? (struct vertex_edge){at->entry.to, at->entry.from}
                              : (struct vertex_edge){at->base, m->mates[at->base]};
}

static int node_above(const struct matcher *m, int node)
{
    int vertex = edge_up(m, node).to;
    return vertex == UNMATCHED ? NO_NODE : m->nodes[vertex].top;
}

/* NO_NODE for nodes of different trees. */
static int common_ancestor(struct matcher *m, int a, int b)
{
    for (int node = a; node != NO_NODE; node = node_above(m, node))
        m->nodes[node].is_marked = true;
    while (b != NO_NODE && !m->nodes[b].is_marked)
        b = node_above(m, b);
    for (int node = a; node != NO_NODE; node = node_above(m, node))
        m->nodes[node].is_marked = false;
    return b;
}

static void join_ring(struct matcher *m, struct vertex_edge edge)
{
    top_of(m, edge.from)->next = m->nodes[edge.to].top;
    top_of(m, edge.from)->link = edge;
}

/* Makes a blossom of the ring that `edge` closes below `ancestor`. */
static void shrink(struct matcher *m, struct vertex_edge edge, int ancestor)
{
    for (int node = m->nodes[edge.from].top; node != ancestor; node = node_above(m, node))
        join_ring(m, (struct vertex_edge){edge_up(m, node).to, edge_up(m, node).from});
    join_ring(m, edge);
    for (int node = m->nodes[edge.to].top; node != ancestor; node = node_above(m, node))
        join_ring(m, edge_up(m, node));

    int blossom = m->count, child = ancestor;
    while (m->nodes[blossom].base != NO_NODE)
        blossom++;
    m->nodes[blossom] = (struct matching_node){
        .parent = NO_NODE, .base = m->nodes[ancestor].base, .first = ancestor, .label = OUTER};
    set_top(m, blossom, blossom);
    do {
        m->nodes[child].parent = blossom;
        if (m->nodes[child].label == INNER)
            announce_outer(m, child);
    } while ((child = m->nodes[child].next) != ancestor);
}

static void label_inner(struct matcher *m, struct vertex_edge entry)
{
    top_of(m, entry.to)->label = INNER;
    top_of(m, entry.to)->entry = entry;
}

/* Hangs the matched pair of nodes that `entry` leads to on a tree. */
static int grow(struct matcher *m, struct vertex_edge entry)
{
    int outer = m->nodes[m->mates[top_of(m, entry.to)->base]].top;
    label_inner(m, entry);
    m->nodes[outer].label = OUTER;
    announce_outer(m, outer);
    return outer;
}

/* Opens an inner blossom. The even way round its ring, from its entry to its base, stays in the
 * tree. */
static void expand(struct matcher *m, int blossom)
{
    struct vertex_edge entry = m->nodes[blossom].entry;
    int entered = child_holding(m, blossom, entry.to), size = 0, at = 0;
    int child = m->nodes[blossom].first;
    do {
        if (child == entered)
            at = size;
        m->ring[size++] = child;
        m->nodes[child].parent = NO_NODE;
        m->nodes[child].label = IN_NO_TREE;
        set_top(m, child, child);
    } while ((child = m->nodes[child].next) != m->ring[0]);
    m->nodes[blossom].base = NO_NODE;

    for (bool is_forward = at % 2; at % size; at += is_forward ? 2 : -2) {
        int outer = grow(m, entry);
        struct vertex_edge link = m->nodes[is_forward ? outer : m->ring[at - 2]].link;
        entry = is_forward ? link : (struct vertex_edge){link.to, link.from};
    }
    label_inner(m, entry);
}

/* How far the duals can move, and the vertex or blossom that stops them. */
struct dual_step {
    int64_t size;
    int node; /* NO_NODE if the unmatched vertices' duals run out first */
};

static struct dual_step find_step(struct matcher *m, int unmatched)
{
    struct dual_step step = {m->nodes[unmatched].dual, NO_NODE};
    for (int vertex = 0; vertex < m->count; vertex++) {
        enum tree_label label = top_of(m, vertex)->label;
        int nearest = label == INNER ? NO_NODE : find_nearest(m, vertex);
        if (nearest == NO_NODE)
            continue;
        int64_t size = slack(m, vertex, nearest) / (label == OUTER ? 2 : 1);
        if (size < step.size)
            step = (struct dual_step){size, vertex};
    }
    for (int node = m->count; node < m->node_count; node++)
        if (is_top(m, node) && m->nodes[node].label == INNER && m->nodes[node].dual / 2 < step.size)
            step = (struct dual_step){m->nodes[node].dual / 2, node};
    return step;
}

static void move_duals(struct matcher *m, int64_t size)
{
    static const int signs[] = {[IN_NO_TREE] = 0, [OUTER] = -1, [INNER] = 1};
    for (int vertex = 0; vertex < m->count; vertex++)
        m->nodes[vertex].dual += signs[top_of(m, vertex)->label] * size;
    for (int node = m->count; node < m->node_count; node++)
        if (is_top(m, node))
            m->nodes[node].dual -= signs[m->nodes[node].label] * size * 2;
}

/* Returns one of the unmatched vertices, which all have the same dual, or NO_NODE. */
static int plant_trees(struct matcher *m)
{
    int unmatched = NO_NODE;
    for (int node = 0; node < m->node_count; node++) {
        m->nodes[node].label = IN_NO_TREE;
        m->nodes[node].nearest = NO_NODE;
    }
    for (int vertex = 0; vertex < m->count; vertex++)
        if (m->mates[vertex] == UNMATCHED) {
            unmatched = vertex;
            top_of(m, vertex)->label = OUTER;
            announce_outer(m, m->nodes[vertex].top);
        }
    return unmatched;
}

/* Adds one edge to the matching, or is false if none would add weight. */
static bool run_stage(struct matcher *m)
{
    int unmatched = plant_trees(m);
    while (unmatched != NO_NODE) {
        struct dual_step step = find_step(m, unmatched);
        if (step.node == NO_NODE)
            break;
        move_duals(m, step.size);
        if (step.node >= m->count) {
            expand(m, step.node);
            continue;
        }
        struct vertex_edge edge = {m->nodes[step.node].nearest, step.node};
        if (top_of(m, edge.to)->label == IN_NO_TREE) {
            grow(m, edge);
            continue;
        }
        int ancestor = common_ancestor(m, m->nodes[edge.from].top, m->nodes[edge.to].top);
        if (ancestor == NO_NODE) {
            augment(m, edge);
            augment(m, (struct vertex_edge){edge.to, edge.from});
            return true;
        }
        shrink(m, edge, ancestor);
    }
    return false;
}

void matching_solve(int count, const int64_t *weights, int *mates)
{
    /* Each blossom joins three nodes or more into one. */
    struct matcher m = {count, count + count / 2 + 1, weights, mates};
    m.nodes = xcalloc((size_t)m.node_count, sizeof *m.nodes);
    m.ring = xcalloc((size_t)m.node_count, sizeof *m.ring);
    int64_t heaviest = 0;
    for (int i = 0; i < count * count; i++)
        heaviest = MAX_OF(heaviest, weights[i]);
    for (int node = 0; node < m.node_count; node++)
        m.nodes[node] = (struct matching_node){.dual = heaviest,
                                               .parent = NO_NODE,
                                               .base = node < count ? node : NO_NODE,
                                               .top = node};
    for (int vertex = 0; vertex < count; vertex++)
        mates[vertex] = UNMATCHED;
    while (run_stage(&m))
        continue;
    free(m.nodes);
    free(m.ring);
}
