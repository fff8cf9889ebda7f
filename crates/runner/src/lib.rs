//! Other people's programs, under limits of time, memory and output.
