"""The kernels, in typed Cython. Other compiled modules reach them through the .pxd files."""
