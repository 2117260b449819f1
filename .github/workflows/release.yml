# A tag such as v0.2.0 publishes a release with an archive for each system, and the browser build on
# GitHub Pages. A run that is started by hand builds the same and publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

concurrency: release

defaults:
  run:
    shell: bash

env:
  CARGO_TARGET_DIR: ${{ github.workspace }}/target
  CARGO_TERM_COLOR: always

jobs:
  address:
    name: Find the site's address
    runs-on: ubuntu-24.04
    permissions:
      pages: read
    outputs:
      site: ${{ steps.pages.outputs.base_url && format('{0}/', steps.pages.outputs.base_url) }}
    steps:
      # With Pages switched off there is no address, and the game shares codes in place of links.
      - id: pages
        uses: actions/configure-pages@v5
        continue-on-error: true

  archive:
    name: Build for ${{ matrix.system }}
    needs: address
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, since a binary needs the C library that it was built with, or a newer one.
          - { system: linux, runner: ubuntu-22.04 }
          # So that no Visual C++ runtime has to be installed.
          - { system: windows, runner: windows-2022, ending: .exe, flags: -C target-feature=+crt-static }
          - { system: macos, runner: macos-15 }
    env:
      LABYRINTH_SITE_URL: ${{ needs.address.outputs.site }}
      LABYRINTH_BINARY: target/release/labyrinth${{ matrix.ending }}
      RUSTFLAGS: ${{ matrix.flags }}
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable --no-self-update && rustup default stable
      - name: Build
        run: |
          source scripts/setup
          need "${BUILD_PACKAGES[@]}"
          cargo build --release --locked
      - name: Check that commands print, and that old recordings verify
        run: |
          "$LABYRINTH_BINARY" info --json | grep '"kind":"campaign"' >/dev/null
          "$LABYRINTH_BINARY" replay tests/content/version-1/quest.labrec --verify
      - run: scripts/package archives
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.system }}
          path: archives/*
          if-no-files-found: error

  site:
    name: Build for the browser
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup update stable --no-self-update && rustup default stable
      - run: scripts/web site
      # For `study --web`, so that a researcher needs no compiler.
      - run: mkdir archives && zip -qr archives/labyrinth-site.zip site
      - uses: actions/upload-artifact@v4
        with:
          name: archive-site
          path: archives/*
          if-no-files-found: error
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site

  release:
    name: Publish the archives
    if: github.ref_type == 'tag'
    needs: [archive, site]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archive-*
          merge-multiple: true
      - run: |
          sha256sum labyrinth-* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" labyrinth-* SHA256SUMS --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}

  pages:
    name: Publish the site
    if: github.ref_type == 'tag' && needs.address.outputs.site != ''
    needs: [address, site]
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
