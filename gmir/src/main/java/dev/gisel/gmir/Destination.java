package dev.gisel.gmir;

/** Where an emitted instruction puts its result: an existing register, or a new one of some type. */
public interface Destination {}
