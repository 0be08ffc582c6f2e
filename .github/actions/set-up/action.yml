name: Set up
description: Installs the Rust version that the lints are held to, and restores the tools that xtask installed.

runs:
  using: composite
  steps:
    - shell: bash
      run: |
        rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
        rustup default 1.95.0
    - uses: actions/cache@v6
      with:
        path: |
          ~/.cache/gridloom/bin
          ~/.cache/gridloom/downloads
          ~/.cargo/registry
        key: tools-${{ runner.os }}-${{ runner.arch }}-${{ github.job }}-${{ hashFiles('Cargo.lock', 'crates/xtask/src/tools/*') }}
        restore-keys: tools-${{ runner.os }}-${{ runner.arch }}-
