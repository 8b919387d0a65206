find_package(PNG REQUIRED)
find_package(GIF REQUIRED)
add_layer(engine_image . engine_base PNG::PNG GIF::GIF)
