add_layer(engine_tournament . engine_base)
