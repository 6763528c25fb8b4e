// Prints the hash of the golden scene, built and played by the library that tests/golden/wasm.rs makes.
#include <inttypes.h>
#include <stdio.h>

uint64_t golden_hash(void);

int main(void) {
    printf("%016" PRIx64 "\n", golden_hash());
    return 0;
}
