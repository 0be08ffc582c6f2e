name: Set up
description: Installs the Rust version that the lints are held to, and restores the tools that xtask built.

runs:
  using: composite
  steps:
    - shell: bash
      run: |
        rustup toolchain install 1.95.0 --profile minimal --component clippy,rustfmt
        rustup default 1.95.0
    - uses: actions/cache@v4
      with:
        path: |
          ~/.cache/gridloom/bin
          ~/.cargo/registry
        key: tools-${{ runner.os }}-${{ hashFiles('Cargo.lock', 'crates/xtask/src/tools.rs') }}
        restore-keys: tools-${{ runner.os }}-
