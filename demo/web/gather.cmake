# A script that fills the folder SITE, from PROGRAM (.js and .wasm), FONTS and the page.
set(page ${CMAKE_CURRENT_LIST_DIR}/page)
file(GLOB files ${page}/*.js ${page}/*.css ${page}/*.svg)
file(GLOB licences ${FONTS}/*-licence.txt ${SITE}/../licences/*)
file(REMOVE_RECURSE ${SITE})
file(COPY ${files} ${PROGRAM}.js ${PROGRAM}.wasm DESTINATION ${SITE})
file(COPY ${licences} ${CMAKE_CURRENT_LIST_DIR}/../../LICENSE DESTINATION ${SITE}/licences)

# A host that compresses does not tell the progress bar the size. The hash keeps a browser from
# pairing one build's script with another's program.
file(SIZE ${PROGRAM}.wasm program_bytes)
file(SHA1 ${PROGRAM}.wasm program_hash)
configure_file(${page}/index.html ${SITE}/index.html @ONLY)
