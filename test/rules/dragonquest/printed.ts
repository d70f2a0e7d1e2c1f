/** Type, height, PS, MD, AG, EN, FT, TMR at rank 0, and weight. */
export const GOLEM_ROWS = [
  ['Clay', "3'", 8, 17, 14, 8, 12, 4, 72],
  ['Clay', "4'", 10, 16, 13, 10, 15, 4, 128],
  ['Clay', "5'", 12, 15, 12, 12, 18, 4, 200],
  ['Clay', "6'", 14, 14, 11, 14, 21, 4, 288],
  ['Clay', "7'", 16, 13, 10, 16, 24, 4, 392],
  ['Clay', "8'", 18, 12, 9, 18, 27, 5, 512],
  ['Clay', "9'", 20, 11, 8, 20, 30, 4, 648],
  ['Iron', "4'", 10, 19, 15, 20, 20, 4, 176],
  ['Iron', "5'", 12, 18, 14, 22, 22, 5, 275],
  ['Iron', "6'", 14, 17, 13, 24, 24, 5, 396],
  ['Iron', "7'", 16, 16, 12, 26, 26, 4, 539],
  ['Iron', "8'", 18, 15, 11, 28, 28, 5, 704],
  ['Iron', "9'", 20, 14, 10, 30, 30, 5, 891],
  ['Iron', "10'", 22, 13, 9, 32, 32, 5, 1100],
  ['Rag & String', '6"', 3, 22, 20, 1, 3, 1, 0.5],
  ['Rag & String', "1'", 4, 21, 19, 2, 4, 2, 1],
  ['Rag & String', '1\'6"', 5, 20, 18, 3, 5, 3, 1.5],
  ['Rag & String', "2'", 6, 19, 17, 4, 6, 3, 2],
  ['Rag & String', '2\'6"', 7, 18, 16, 5, 7, 3, 2.5],
  ['Stone', "5'", 15, 14, 12, 14, 12, 4, 325],
  ['Stone', "6'", 18, 13, 11, 16, 15, 4, 468],
  ['Stone', "7'", 21, 12, 10, 18, 18, 4, 637],
  ['Stone', "8'", 24, 11, 9, 20, 21, 5, 832],
  ['Stone', "9'", 27, 10, 8, 22, 24, 4, 1053],
  ['Stone', "10'", 30, 9, 7, 24, 27, 4, 1300],
  ['Stone', "11'", 33, 8, 6, 26, 30, 5, 1573],
  ['Stone', "12'", 36, 7, 5, 28, 30, 5, 1872],
  ['Wood', "2'", 5, 16, 14, 8, 12, 4, 24],
  ['Wood', "3'", 6, 15, 13, 10, 15, 4, 54],
  ['Wood', "4'", 8, 14, 13, 10, 15, 4, 96],
  ['Wood', "5'", 10, 13, 12, 12, 18, 4, 150],
  ['Wood', "6'", 12, 12, 11, 14, 21, 4, 216],
  ['Wood', "7'", 14, 11, 10, 16, 24, 4, 294],
  ['Wood', "8'", 16, 10, 9, 18, 27, 5, 384],
  ['Wood', "9'", 18, 9, 8, 20, 30, 4, 486],
]

/** Weapon, hands, minimum PS, minimum MD, base chance, damage modifier, class, use and maximum rank. */
export const WEAPON_ROWS = `
Dagger,1,7,10,40,0,A,RMC,9
Main gauche,1,8,15,45,1,A,MC,10
Shortsword,1,10,12,45,3,A,M,6
Falchion,1,12,11,50,2,B,M,8
Scimitar,1,11,15,50,3,B,M,8
Tulwar,1,13,15,50,4,B,M,8
Rapier,1,11,18,45,3,A,M,10
Sabre,1,14,15,60,3,B,M,7
Broadsword,1,15,15,55,4,B,M,6
Estoc,1,15,17,45,5,A,M,9
Hand and a half,1-2,17,16,60,5,B,M,7
Claymore,1-2,16,13,50,4,B,M,7
Two-handed sword,2,22,14,55,7,B,M,5
Hand axe,1,8,11,40,1,B,RMC,4
Battle axe,1-2,14,14,60,4,B,RM,7
Great axe,2,19,17,65,6,B,M,7
Giant axe,1,29,12,65,10,B,RM,7
Crude club,1,16,10,45,2,C,RM,2
War club,1,14,10,50,2,C,RM,5
Giant club,1,25,9,50,8,C,RM,5
Mace,1,16,9,50,4,C,RM,5
Giant mace,1,27,10,50,7,C,RM,5
War hammer,1,15,13,45,3,C,RM,5
War pick,1-2,17,13,45,4,C,M,5
Flail,1,14,15,50,2,C,M,5
Morningstar,1-2,18,15,60,4,C,M,5
Mattock,2,19,14,55,6,C,M,5
Quarterstaff,2,12,16,55,2,C,M,9
Throwing dart,1,9,15,40,0,A,R,10
Boomerang,1,11,15,40,0,C,R,7
Javelin,1,12,15,45,2,A,RM,10
Spear,1-2,15,14,50,3,A,RM,5
Giant spear,1-2,22,16,55,7,A,RM,5
Pike,2,18,16,45,5,A,M,5
Lance,1,16,18,45,6,A,M,5
Halberd,2,16,16,55,3,B,M,5
Poleaxe,2,18,15,55,4,B,M,5
Trident,1-2,14,16,45,2,A,RM,5
Glaive,2,16,18,55,5,B,M,9
Giant glaive,2,22,18,65,9,B,M,9
Sling,2,7,15,40,1,C,R,8
Self bow,2,10,15,45,0,A,R,8
Short bow,2,14,15,45,2,A,R,8
Long bow,2,16,15,55,4,A,R,8
Composite bow,2,17,15,55,4,A,R,8
Giant bow,2,25,17,55,7,A,R,8
Crossbow,2,14,14,60,3,A,R,5
Heavy crossbow,2,20,14,60,5,A,R,5
Spear thrower,2,11,14,50,2,A,R,10
Blowgun,2,7,16,30,-3,,R,10
Net,1,11,16,30,-5,,RM,4
Bola,1,11,15,35,-3,,R,6
Whip,1,10,16,40,-3,,M,10
Lasso,2,12,18,30,-4,,RM,6
Rock,1,5,10,30,-1,C,RMC,6
Cestus,1,12,14,35,-1,C,MC,9
Garotte,2,12,15,30,3,,C,3
Sap,1,9,11,40,1,C,MC,3
Shield,1,10,12,40,-2,C,M,4
`
  .trim()
  .split('\n')
  .map((line) => line.split(','))
