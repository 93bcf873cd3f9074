int inner_number() {
    return 41;
}
