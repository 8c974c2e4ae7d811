/* A firmware that needs libgcc's arithmetic, and nothing of the library. It is linked but never run. */
int main(void) {
    static volatile float a, b;
    static volatile double c, d;
    return (int)(a * b + a / b) + (int)(c * d - c / d);
}
