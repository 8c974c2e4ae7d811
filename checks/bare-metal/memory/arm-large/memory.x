/* For the images that CI measures and inspects. QEMU can give a micro:bit this much too. */
MEMORY {
  FLASH : ORIGIN = 0x00000000, LENGTH = 4M
  RAM   : ORIGIN = 0x20000000, LENGTH = 4M
}
