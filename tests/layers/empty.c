/* Linked with the whole of one layer and only those below it, which fails if it calls upward. */
int main(void)
{
    return 0;
}
