int inner_number();

int outer_number() {
    return inner_number() + 1;
}
