"""C and C++ on the site, where Clang is WebAssembly and so is each program that it builds.

Only compiling and running are here. The worker's script gives them their tools, as the module
`browser_tools`: see `website/compiler/`.
"""
