#pragma once

namespace chemlanes::detail::integrator {

/// A stiffly accurate Rosenbrock method for M y' = f(t, y), in the form that needs no product with the
/// Jacobian:
///   (M / (gamma h) - J) k_i = f(t + node_i h, y + sum a_ij k_j) + M sum c_ij k_j / h + time_weight_i h
///   df/dt.
/// The solution is the last stage's argument plus its k, and that k is the error estimate.
struct Tableau {
  static constexpr int max_stages = 8;
  /// The argument of any later stage is that of the stage before it, plus that stage.
  static constexpr int general_stages = 6;

  int stages;
  int order;
  int stages_at_start;  ///< How many leading stages take f at the start of the step.
  double stiff_ratio;   ///< The error over its estimate, in a mode that decays far faster than the step.
  /// Whether its last stages agree, and are wrong, when a step takes most of an amount by a second-order
  /// loss.
  bool distrusts_losses;
  /// Whether the solution magnifies the rounding errors of each stage's solve. With b the weights of the
  /// classical form, stage i counts |b_i time_weight_i / gamma| times; these are the stages above 1.
  bool magnifies[max_stages];
  double gamma;
  double a[max_stages][max_stages];
  double c[max_stages][max_stages];
  double node[max_stages];
  double time_weight[max_stages];
};

/// Sandu et al., Atmospheric Environment 31 (1997) 3459.
inline constexpr Tableau rodas3{4,
                                3,
                                2,
                                4,
                                true,
                                {},
                                0.5,
                                {{}, {0}, {2, 0}, {2, 0, 1}},
                                {{}, {4}, {1, -1}, {1, -1, -8.0 / 3}},
                                {0, 0, 1, 1},
                                {0.5, 1.5, 0, 0}};

/// Steinebach, BIT Numerical Mathematics 63 (2023) 27.
inline constexpr Tableau rodas5p{
    8,
    5,
    1,
    1,
    false,
    {false, false, true, true, true},
    0.21193756319429014,
    {{},
     {3.0},
     {2.849394379747939, 0.45842242204463923},
     {-6.954028509809101, 2.489845061869568, -10.358996098473584},
     {2.8029986275628964, 0.5072464736228206, -0.3988312541770524, -0.04721187230404641},
     {-7.502846399306121, 2.561846144803919, -11.627539656261098, -0.18268767659942256, 0.030198172008377946},
     {-7.502846399306121, 2.561846144803919, -11.627539656261098, -0.18268767659942256, 0.030198172008377946,
      1},
     {-7.502846399306121, 2.561846144803919, -11.627539656261098, -0.18268767659942256, 0.030198172008377946,
      1, 1}},
    {{},
     {-14.155112264123755},
     {-17.97296035885952, -2.859693295451294},
     {147.12150275711716, -1.41221402718213, 71.68940251302358},
     {165.43517024871676, -0.4592823456491126, 42.90938336958603, -5.961986721573306},
     {24.854864614690072, -3.0009227002832186, 47.4931110020768, 5.5814197821558125, -0.6610691825249471},
     {30.91273214028599, -3.1208243349937974, 77.79954646070892, 34.28646028294783, -19.097331116725623,
      -28.087943162872662},
     {37.80277123390563, -3.2571969029072276, 112.26918849496327, 66.9347231244047, -40.06618937091002,
      -54.66780262877968, -9.48861652309627}},
    {0, 0.6358126895828704, 0.4095798393397535, 0.9769306725060716, 0.4288403609558664, 1, 1, 1},
    {0.21193756319429014, -0.42387512638858027, -0.3384627126235924, 1.8046452872882734, 2.325825639765069, 0,
     0, 0}};

}  // namespace chemlanes::detail::integrator
