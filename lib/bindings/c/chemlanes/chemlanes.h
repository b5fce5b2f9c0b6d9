/* The C API of chemlanes (C99). docs/c-api.md is its reference.
 *
 * A struct that begins with `size` may grow at its end in later releases. Zero it, set `size` to its sizeof,
 * and set members by name; chemlanes_options alone starts from chemlanes_options_init. */
#ifndef CHEMLANES_CHEMLANES_H
#define CHEMLANES_CHEMLANES_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* What every function of type int returns. With any but CHEMLANES_OK, chemlanes_last_error says more. */
enum {
  CHEMLANES_OK = 0,
  CHEMLANES_CELLS_FAILED = 1, /* The call was completed, but some cells failed and kept their state. */
  CHEMLANES_INPUT_ERROR = 2,  /* A file, option or argument is wrong. No cell was changed. */
  CHEMLANES_SYSTEM_ERROR = 3  /* The disk, the memory or the device failed. */
};

/* The calling thread's last message, or "". It lasts until that thread's next one. */
const char* chemlanes_last_error(void);

/* The library's version, as "major.minor.patch". */
const char* chemlanes_version(void);

/* Stops Kokkos if this library started it; it cannot start again. Otherwise that happens at exit. */
int chemlanes_finalize(void);

/* ---- Mechanisms ---- */

/* The species and reactions of one ideal-gas phase. Threads may share it. */
typedef struct chemlanes_mechanism chemlanes_mechanism;

/* How to read a mechanism. Every member may be left zero. */
typedef struct chemlanes_read_options {
  size_t size;
  const char* phase;       /* The phase to read; by default the first ideal gas. */
  const char* thermo_file; /* For a Chemkin mechanism whose thermo data are in a file of their own. */
  const char* const* import_folders; /* Searched for imported files, after the importing file's folder. */
  int64_t import_folder_count;
  const char* transport_file; /* A Chemkin transport file, for a mechanism in either format. */
} chemlanes_read_options;

/* The facts of a mechanism. The pointers last as long as the mechanism. */
typedef struct chemlanes_mechanism_info {
  size_t size;
  int64_t species_count, reaction_count, warning_count;
  const char* const* species_names;
  const double* molecular_weights; /* kg/kmol */
  const char* const* warnings;     /* What the reader tolerated in the files. */
  const char* name;
  const char* phase;
  const char* content_hash; /* Identifies the chemistry, whichever file it came from. */
  int64_t element_count;
  const char* const* element_names;
  const double* atomic_weights; /* kg/kmol */
  const double* composition;    /* The atoms of each element in each species, as [species][element]. */
  const char* const* equations; /* One for each reaction. */
  int64_t has_transport;        /* Nonzero if every species has the data that chemlanes_transport needs. */
} chemlanes_mechanism_info;

/* Reads a Cantera YAML or Chemkin file, or a bundled mechanism by its name, such as "gri30". `options` may be
 * NULL. After an error, *mechanism is NULL. */
int chemlanes_mechanism_read(const char* path, const chemlanes_read_options* options,
                             chemlanes_mechanism** mechanism);
/* Reads a YAML document from memory, in the same way. */
int chemlanes_mechanism_from_yaml(const char* text, const chemlanes_read_options* options,
                                  chemlanes_mechanism** mechanism);
/* Gives one self-contained Cantera YAML document, which lasts as long as the mechanism. */
int chemlanes_mechanism_to_yaml(const chemlanes_mechanism* mechanism, const char** text);
int chemlanes_mechanism_get_info(const chemlanes_mechanism* mechanism, chemlanes_mechanism_info* info);
/* Gives a species' position, from 0, or -1 for an unknown name. Case and padding are forgiven if that is
 * unambiguous. */
int chemlanes_mechanism_species_index(const chemlanes_mechanism* mechanism, const char* name, int64_t* index);
/* Writes each species' stoichiometric coefficient on the two sides of a reaction, which is counted from 0. A
 * third body has none. Either array may be NULL. */
int chemlanes_mechanism_stoichiometry(const chemlanes_mechanism* mechanism, int64_t reaction,
                                      double* reactants, double* products);
/* Frees the mechanism. Solvers that were made from it live on. NULL is ignored. */
void chemlanes_mechanism_destroy(chemlanes_mechanism* mechanism);

/* ---- Solvers ---- */

/* Advances the chemistry of many cells, for one mechanism and one set of options. Create it once. */
typedef struct chemlanes_solver chemlanes_solver;

enum { CHEMLANES_CONSTANT_PRESSURE, CHEMLANES_CONSTANT_VOLUME, CHEMLANES_CONSTANT_DENSITY_ENTHALPY };
enum { CHEMLANES_MEMORY_HOST, CHEMLANES_MEMORY_DEVICE };
enum {
  CHEMLANES_LANES_AUTOMATIC,
  CHEMLANES_LANES_SERIAL,
  CHEMLANES_LANES_SIMD,
  CHEMLANES_LANES_TEAM,
  CHEMLANES_LANES_COMPILED
};
enum {
  CHEMLANES_LINEAR_AUTOMATIC,
  CHEMLANES_LINEAR_DENSE,
  CHEMLANES_LINEAR_SPARSE,
  CHEMLANES_LINEAR_KOKKOS_KERNELS
};

enum { CHEMLANES_DEVICE_AUTOMATIC, CHEMLANES_DEVICE_CPU, CHEMLANES_DEVICE_GPU };
enum { CHEMLANES_PRECISION_AUTOMATIC, CHEMLANES_PRECISION_DOUBLE };

/* The settings that a solver is created with. Start from chemlanes_options_init. */
typedef struct chemlanes_options {
  size_t size;
  int reactor;            /* What stays constant in a cell; by default the pressure. */
  int memory;             /* Where the arrays are; by default on the host. */
  double rtol;            /* The relative tolerance of each step. */
  double atol;            /* The absolute tolerance, on mass fractions. */
  int64_t max_steps;      /* A cell that needs more steps in one call fails. */
  double min_temperature; /* Colder cells are skipped. */
  double repair_limit;    /* The largest sum of |change in Y| that a repair may make. */
  int lanes;              /* How the work is mapped onto the hardware: one of CHEMLANES_LANES_... */
  int linear_solver;      /* One of CHEMLANES_LINEAR_... */
  int threads;            /* OpenMP threads on the host: by default 1, and 0 for all. */
  int fixed_temperature;  /* Nonzero: holds the temperature in place of the reactor's energy. */
  /* The names of the columns of every per-species array; by default the mechanism's, in its order. A column
   * named "" is left alone. A species that no reaction changes may be left out, and is then zero. */
  const char* const* species;
  int64_t species_count;
  const double* species_atol; /* One tolerance for each column, in place of `atol`. */
  int64_t species_atol_count;
  const double* rate_multipliers; /* One factor for each reaction's rate. */
  int64_t rate_multiplier_count;
  /* Where the cells are advanced; by default where their memory is. With CHEMLANES_DEVICE_GPU, arrays on the
   * host are copied to the GPU and back in each call. */
  int device;
  int precision; /* By default the matrix of a step may be in single precision; results are always double. */
  /* For chemlanes_transport, in place of mixture-averaged diffusion: one Lewis number, or one for each
   * column. */
  const double* lewis_numbers;
  int64_t lewis_number_count;
} chemlanes_options;

/* Sets the defaults: chemlanes_options_init(&options, sizeof options). */
int chemlanes_options_init(chemlanes_options* options, size_t size);

/* Creates a solver, which copies what it needs of its arguments. `options` may be NULL. After an error,
 * *solver is NULL. */
int chemlanes_solver_create(const chemlanes_mechanism* mechanism, const chemlanes_options* options,
                            chemlanes_solver** solver);
/* Gives the options in force, with every automatic choice made. Their pointers last as long as the solver. */
int chemlanes_solver_get_options(const chemlanes_solver* solver, chemlanes_options* options);
/* Frees the solver. NULL is ignored. */
void chemlanes_solver_destroy(chemlanes_solver* solver);

/* ---- The caller's arrays ---- */

enum { CHEMLANES_DOUBLE, CHEMLANES_INT };

/* Refers to an array; all zero stands for none. Other structs hold it by value, so its size never changes.
 * Column k of cell (i, j, l) is at data[k column_stride + i strides[0] + j strides[1] + l strides[2]]. */
typedef struct chemlanes_array {
  void* data;
  double* const* pointers; /* In place of `data`: a list in host memory, of each column's first cell. */
  int type;                /* CHEMLANES_DOUBLE or CHEMLANES_INT. */
  int axes;                /* The cells have 1 to 3 axes, of which the first runs fastest in their numbers. */
  int64_t extents[3];
  int64_t strides[3];             /* Strides count elements. They may be negative, or in an input 0. */
  int64_t columns, column_stride; /* The species or reactions; 0 in an array with one value for each cell. */
  double scale;                   /* The values times this are in SI units. 0 stands for 1. */
  int64_t reserved[4];            /* These must be zero. */
} chemlanes_array;

/* These describe arrays whose cells have one axis. Constant data will do wherever a call only reads. */
chemlanes_array chemlanes_per_cell(const double* data, int64_t cells);
chemlanes_array chemlanes_per_cell_int(const int* data, int64_t cells);
chemlanes_array chemlanes_by_cell(const double* data, int64_t cells, int64_t columns);   /* [cell][column] */
chemlanes_array chemlanes_by_column(const double* data, int64_t cells, int64_t columns); /* [column][cell] */
chemlanes_array chemlanes_by_pointers(double* const* pointers, int64_t cells, int64_t columns);

/* Which of pressure and density is read. Automatic: with both, the one that the reactor holds constant.
 * The last reads both and not the temperature, and is only for the calls that leave the state as it is. */
enum {
  CHEMLANES_GIVEN_AUTOMATIC,
  CHEMLANES_GIVEN_PRESSURE,
  CHEMLANES_GIVEN_DENSITY,
  CHEMLANES_GIVEN_PRESSURE_AND_DENSITY
};

/* The caller's arrays for one call, which all have the same extents. Only a state is required. Arrays with
 * columns are marked (species) or (reactions). */
typedef struct chemlanes_cells {
  size_t size;
  void* stream; /* The cudaStream_t to work on, or NULL for the default stream. */
  int given;
  int keep_state;         /* Nonzero: the state stays as it is, and mean_rates has the answer. */
  int skip_value;         /* The value in `mask` that skips a cell. */
  int sources_per_volume; /* Nonzero: sources are per m^3, as they always are with partial densities. */

  /* The state, which chemlanes_advance changes in place. It is the temperature, with either the mass
   * fractions and one of pressure and density, or the partial densities. */
  chemlanes_array temperature;       /* K. With an energy it is only a first guess, in and out. */
  chemlanes_array pressure, density; /* Pa, kg/m^3. With partial densities they are only written. */
  chemlanes_array mass_fractions;    /* (species) */
  chemlanes_array partial_densities; /* (species) kg/m^3 */
  /* At most one energy is given, and it includes the enthalpy of formation: J/kg, or with partial densities
   * J/m^3. */
  chemlanes_array enthalpy, internal_energy;

  /* The step. All that follows is optional. */
  chemlanes_array dt;        /* Replaces the argument of chemlanes_advance. 0 leaves a cell as it is. */
  chemlanes_array mask;      /* int */
  chemlanes_array step_size; /* In: the first step to try, or <= 0 to choose. Out: the next proposal. */
  chemlanes_array rate_multipliers; /* (reactions) On top of those in the options. */

  /* Sources, constant over the step, per kg or per m^3 of the cell as it arrives. */
  chemlanes_array species_sources; /* (species) kg/s. Their sum adds to the cell's mass. */
  chemlanes_array energy_source;   /* W, of the energy that the reactor holds. */

  /* Outputs. */
  chemlanes_array status;            /* int: one of CHEMLANES_STATUS_... */
  chemlanes_array steps;             /* int: the steps that were attempted, which are the cell's cost. */
  chemlanes_array mean_rates;        /* (species) kg/m^3/s that the reactions made, over dt. */
  chemlanes_array heat_release_rate; /* W/m^3: the mean over dt, or from chemlanes_rates the present value. */
  chemlanes_array chemical_time;     /* s, of the state as it arrives. */

  chemlanes_array zone; /* int: a label, by which diagnostics are grouped. */
} chemlanes_cells;

/* ---- Calls ---- */

/* How a cell ended. Negative values are failures; a skipped or failed cell keeps its input state. */
enum {
  CHEMLANES_STATUS_ADVANCED = 0,
  CHEMLANES_STATUS_REPAIRED = 1, /* Advanced, with a repair of its mass fractions that exceeded rtol. */
  CHEMLANES_STATUS_SKIPPED = 2,
  CHEMLANES_STATUS_INVALID_STATE = -1,
  CHEMLANES_STATUS_TOO_MANY_STEPS = -2,
  CHEMLANES_STATUS_STEP_UNDERFLOW = -3,
  CHEMLANES_STATUS_UNUSABLE_FITS = -4,
  CHEMLANES_STATUS_NEGATIVE_SOURCE = -5 /* A source took more of a species than there was. */
};

/* How many cells of a call ended in which way. */
typedef struct chemlanes_report {
  size_t size;
  int64_t advanced; /* This count includes the repaired cells. */
  int64_t repaired, skipped, failed;
  int64_t steps; /* The steps that were attempted, in all cells. */
} chemlanes_report;

/* The outputs of chemlanes_rates, each optional. They are zero in a skipped or failed cell. */
typedef struct chemlanes_rate_outputs {
  size_t size;
  chemlanes_array production_rates; /* (species) kmol/m^3/s */
  /* The derivative of (dY/dt, dT/dt) by (Y, T) in the solver's reactor. With n species it has (n + 1)^2
   * columns, and that of rate i by unknown j is number i (n + 1) + j. */
  chemlanes_array jacobian;
  chemlanes_array forward_rates, reverse_rates; /* (reactions) Rates of progress, kmol/m^3/s */
} chemlanes_rate_outputs;

/* The outputs of chemlanes_thermo. Each is optional, and may be one of the state's own arrays. A masked or
 * failed cell leaves them as they are. */
typedef struct chemlanes_thermo_outputs {
  size_t size;
  chemlanes_array temperature, pressure, density; /* K, Pa, kg/m^3 */
  chemlanes_array enthalpy, internal_energy;      /* J/kg */
  chemlanes_array cp, cv;                         /* J/kg/K */
  chemlanes_array mean_molecular_weight;          /* kg/kmol */
  chemlanes_array species_enthalpies;             /* (species) J/kg */
  chemlanes_array entropy;                        /* J/kg/K, with that of mixing */
  chemlanes_array sound_speed;                    /* m/s, at frozen composition */
  chemlanes_array species_cp;                     /* (species) J/kg/K */
  chemlanes_array mole_fractions;                 /* (species) */
} chemlanes_thermo_outputs;

/* The outputs of chemlanes_transport, each optional. A masked or failed cell leaves them as they are. */
typedef struct chemlanes_transport_outputs {
  size_t size;
  chemlanes_array viscosity;            /* Pa s */
  chemlanes_array thermal_conductivity; /* W/m/K */
  /* (species) m^2/s: for the mass flux from a mole fraction's gradient, for the molar flux from the same, and
   * for the mass flux from a mass fraction's gradient. */
  chemlanes_array diffusion_coefficients, diffusion_coefficients_mole, diffusion_coefficients_mass;
  chemlanes_array thermal_diffusion_coefficients; /* (species) kg/m/s */
} chemlanes_transport_outputs;

/* Each of these waits for the stream's earlier work, and returns when its cells are done. `report` may be
 * NULL. Threads may share a solver. */

/* Advances every cell by dt seconds. */
int chemlanes_advance(const chemlanes_solver* solver, const chemlanes_cells* cells, double dt,
                      chemlanes_report* report);
/* Evaluates the rates at the cells' repaired states, and leaves the states as they are. */
int chemlanes_rates(const chemlanes_solver* solver, const chemlanes_cells* cells,
                    const chemlanes_rate_outputs* outputs, chemlanes_report* report);
/* Evaluates the thermodynamic properties in the same way. */
int chemlanes_thermo(const chemlanes_solver* solver, const chemlanes_cells* cells,
                     const chemlanes_thermo_outputs* outputs, chemlanes_report* report);
/* Evaluates the transport properties in the same way. It is an input error if a species lacks the data. */
int chemlanes_transport(const chemlanes_solver* solver, const chemlanes_cells* cells,
                        const chemlanes_transport_outputs* outputs, chemlanes_report* report);
/* Brings every cell to chemical equilibrium, in place, holding what the solver's reactor holds. */
int chemlanes_equilibrate(const chemlanes_solver* solver, const chemlanes_cells* cells,
                          chemlanes_report* report);

#ifdef __cplusplus
}
#endif

#endif
