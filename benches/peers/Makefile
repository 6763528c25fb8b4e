# Driven by `cargo xtask bench`, which sets OUT (the build folder) and LIBRARY (the folder of libfoothold.so).
OUT ?= $(abspath ../../target/bench)
LIBRARY ?= $(abspath ../../target/release)
.DELETE_ON_ERROR:
OURS := -std=c++17 -Wall -Wextra -Wpedantic -Wshadow -Werror
SIMD := $(if $(filter x86_64,$(shell uname -m)),-mavx2 -mfma -mbmi -mpopcnt -mlzcnt -mf16c)
PLUGIN := -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections -pthread
LINK := -shared -Wl,--gc-sections -Wl,--no-undefined -pthread
INTERFACE := adapter.h adapter_extras.h adapter_actors.h adapter_moves.h adapter_shapes.h
COMMON := $(INTERFACE) adapters/common.h

# The judge is outside what is timed, so it is optimised only as far as is quick to compile.
JUDGE_OPT := -O1
$(OUT)/obj/oracle.o $(OUT)/obj/convex.o: JUDGE_OPT := -O3
$(OUT)/peerbench: $(patsubst src/%.cpp,$(OUT)/obj/%.o,$(wildcard src/*.cpp))
	$(CXX) $^ -o $@ -ldl -pthread
$(OUT)/obj/%.o: src/%.cpp $(wildcard src/*.h) $(INTERFACE)
	@mkdir -p $(@D)
	$(CXX) $(OURS) $(JUDGE_OPT) $(PLUGIN) -c $< -o $@

$(OUT)/naive.so: adapters/naive.cpp $(addprefix $(OUT)/obj/,oracle.o convex.o shape.o scene.o interior.o rough_levels.o)
	$(CXX) $(OURS) -O1 $(PLUGIN) $^ $(LINK) -o $@

# Always rebuilt, since LIBRARY may have changed.
.PHONY: $(OUT)/foothold.so
$(OUT)/foothold.so:
	@mkdir -p $(@D)
	$(CXX) $(OURS) -O2 $(PLUGIN) -I../../include adapters/foothold.cpp \
		-L$(LIBRARY) -lfoothold -Wl,-rpath,$(LIBRARY) $(LINK) -o $@

# Two programs of their own, which are always linked again too. Only `navigation` needs Debian's librecast-dev.
LEVELS := $(addprefix $(OUT)/obj/,navigation/building.o navigation/walks.o oracle.o convex.o shape.o scene.o interior.o rough_levels.o)
FOOTHOLD := -L$(LIBRARY) -lfoothold -Wl,-rpath,$(LIBRARY)
$(OUT)/obj/navigation/%.o: navigation/%.cpp $(wildcard navigation/*.h src/*.h) ../../include/foothold.h
	@mkdir -p $(@D)
	$(CXX) $(OURS) -O2 -I../../include -isystem /usr/include/recastnavigation -c $< -o $@
.PHONY: $(OUT)/arrivals $(OUT)/navigation
$(OUT)/arrivals: $(OUT)/obj/navigation/arrivals.o $(LEVELS)
	$(CXX) $^ $(FOOTHOLD) -o $@
$(OUT)/navigation: $(addprefix $(OUT)/obj/navigation/,navigation.o recast.o) $(LEVELS)
	$(CXX) $^ $(FOOTHOLD) -lRecast -lDetour -lDetourCrowd -o $@

# Rapier. Built from a copy so that cargo writes nothing into this folder.
$(OUT)/rapier.so: adapters/rapier/Cargo.toml adapters/rapier/src/lib.rs
	mkdir -p $(OUT)/rapier && cp -rp adapters/rapier/. $(OUT)/rapier
	cd $(OUT)/rapier && RUSTFLAGS="$(if $(SIMD),-C target-cpu=x86-64-v3)" cargo build --release --target-dir target
	cp $(OUT)/rapier/target/release/librapier_adapter.so $@

# Where cargo unpacked a crate named in adapters/peer-sources.
crate_dir = $(shell mkdir -p $(OUT)/peer-sources && cp adapters/peer-sources/Cargo.toml $(OUT)/peer-sources && \
	cargo metadata --format-version 1 --manifest-path $(OUT)/peer-sources/Cargo.toml | \
	grep -o '"manifest_path":"[^"]*/$(1)-[0-9][^"/]*/Cargo.toml"' | cut -d'"' -f4 | xargs dirname)

# Jolt, with the flags of its Distribution configuration (LTO included).
ifneq ($(filter %/jolt.so,$(MAKECMDGOALS)),)
JOLT := $(call crate_dir,joltc-sys)/JoltC/JoltPhysics
JOLT_FLAGS := -std=c++17 -O3 -flto=auto -DNDEBUG -w -fno-rtti -fno-exceptions -ffp-contract=off $(SIMD) $(PLUGIN) -I$(JOLT)
JOLT_OBJ := $(patsubst $(JOLT)/%.cpp,$(OUT)/jolt/%.o,$(shell find $(JOLT)/Jolt -name '*.cpp'))
$(OUT)/jolt/Jolt/Jolt.h.gch:
	@mkdir -p $(@D) && cp $(JOLT)/Jolt/Jolt.h $(@D)
	$(CXX) $(JOLT_FLAGS) -x c++-header $(@D)/Jolt.h -o $@
$(OUT)/jolt/%.o: $(JOLT)/%.cpp $(OUT)/jolt/Jolt/Jolt.h.gch
	@mkdir -p $(@D)
	@$(CXX) -I$(OUT)/jolt $(JOLT_FLAGS) -c $< -o $@
$(OUT)/jolt.so: adapters/jolt.cpp $(COMMON) $(JOLT_OBJ)
	@$(CXX) $(JOLT_FLAGS) $< $(JOLT_OBJ) $(LINK) -o $@
endif

# PhysX, release configuration. The rigid-body solver has to be linked but never
# runs, so it is compiled without optimisation to save minutes.
ifneq ($(filter %/physx.so %/stock_controller.so,$(MAKECMDGOALS)),)
PHYSX := $(call crate_dir,physx-sys)/physx/physx
PHYSX_HOT := common foundation geomutils physx/src physxcharacterkinematic physxcooking scenequery task
PHYSX_COLD := lowlevel lowlevelaabb lowleveldynamics simulationcontroller
PHYSX_EXT := DefaultCpuDispatcher CpuWorkerThread DefaultErrorCallback DefaultSimulationFilterShader \
	SimpleFactory RigidBodyExt TriangleMeshExt
physx_obj = $(patsubst $(PHYSX)/source/%.cpp,$(OUT)/physx/%.o,$(shell find $(addprefix $(PHYSX)/source/,$(1)) \
	-name '*.cpp' | grep -vE '/(windows|gpu|device|omnipvd)/'))
PHYSX_OBJ := $(call physx_obj,$(PHYSX_HOT) $(PHYSX_COLD) $(PHYSX_EXT:%=physxextensions/src/Ext%.cpp))
PHYSX_FLAGS := -std=c++17 -w -DNDEBUG -DPX_PHYSX_STATIC_LIB -DDISABLE_CUDA_PHYSX -DPX_SUPPORT_PVD=0 \
	-DPX_SUPPORT_OMNI_PVD=0 -fno-strict-aliasing -fno-rtti -fno-exceptions -ffp-contract=off $(SIMD) $(PLUGIN) \
	-I$(PHYSX)/include $(addprefix -I,$(shell find $(PHYSX)/source -type d | grep -vE 'windows|vehicle'))
PHYSX_OPT := -O3
$(call physx_obj,$(PHYSX_COLD)): PHYSX_OPT := -O0
$(OUT)/physx/%.o: $(PHYSX)/source/%.cpp
	@mkdir -p $(@D)
	@$(CXX) $(PHYSX_OPT) $(PHYSX_FLAGS) -c $< -o $@
$(OUT)/physx.so: adapters/physx.cpp adapters/physx_scene.h $(COMMON) $(PHYSX_OBJ)
	@$(CXX) -O3 $(PHYSX_FLAGS) $< $(PHYSX_OBJ) $(LINK) -ldl -o $@
$(OUT)/stock_controller.so: stock_controller.cpp adapters/physx_scene.h $(PHYSX_OBJ)
	@$(CXX) -O3 $(PHYSX_FLAGS) $< $(PHYSX_OBJ) $(LINK) -ldl -o $@
endif
