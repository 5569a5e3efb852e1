#include "operand.wgsl"

const MULTIPLY = 0;
const DIVIDE = 1;
const ADD_WEIGHTED = 2;
override OPERATION: i32;
